"""An app that adds one game, as in `docs/developing/adding-a-game.md`. The site omits it."""
