"""Computers for Mexican Train."""
