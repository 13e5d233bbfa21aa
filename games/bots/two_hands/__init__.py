"""Stronger computers for two hands of seven in Duel, Draw and All Fives, which have networks."""
