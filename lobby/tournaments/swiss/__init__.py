"""The Swiss system's arithmetic. It knows a side only by its number, and needs no Django."""
