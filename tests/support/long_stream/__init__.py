"""The site with one more page, a very long stream."""
