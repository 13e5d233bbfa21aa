"""The expert's search. Importing this loads Numba and compiles it: go through `bots.loader`."""
