"""Which language each reader gets. See `docs/languages.md`."""
