"""Evidence for moderators on whether someone plays unaided. Nothing here acts on a player."""
