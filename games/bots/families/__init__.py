"""One strategy for each family of games. Each family's search is in `games.bots.search`."""
