"""What every family's search shares. It loads Numba, so reach it through `games.bots.loader`."""
