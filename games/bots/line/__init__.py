"""Computers for any game on a line, with any seats and sides."""
