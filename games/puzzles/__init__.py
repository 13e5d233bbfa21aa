"""Duel endings that can be proved: finding them, judging a player's moves, and their progress."""
