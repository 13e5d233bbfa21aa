"""What signing in, downloading, closing and lapsing mean for a player's data in every app."""
