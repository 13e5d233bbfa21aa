"""Every write to a tournament. Its row is locked first, and only then any match or user."""
