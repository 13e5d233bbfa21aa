"""Computers for Partners."""
