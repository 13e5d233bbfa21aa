"""A two-minute lesson for each game."""
