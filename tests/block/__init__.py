"""The example of docs/adding-a-game.md: an app that adds one game. The site does not offer it."""
