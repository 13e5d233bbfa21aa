"""Which language each reader gets. See `docs/developing/pages.md`."""
