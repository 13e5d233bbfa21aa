"""Computers for two hands and a line: Duel, Draw and All Fives."""
