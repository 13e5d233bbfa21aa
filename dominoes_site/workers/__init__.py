"""Celery: its queues, its schedule, and the roles that work them."""
