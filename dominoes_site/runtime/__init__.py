"""A process: its web server, background roles, start-up, health, logs and environment."""
