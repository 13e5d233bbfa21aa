"""The small networks by which playouts choose their plays. `tests/tools/training/` makes them."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots.search.jit import FEATURE_COUNT, Features, Network, Row, kernel

#: A file has a column for each of these, and a line for each feature and then for the output.
UNITS = 16
#: The last feature is always this.
BIAS = 8
#: What `appraise` gives for each point by which a play should end the round further ahead.
POINT = 1 << 20
FOLDER = Path(__file__).with_name("networks")


@cache
def network_for(game: str) -> Network:
    return np.loadtxt(FOLDER / f"{game}.txt", np.int32).ravel()


@kernel
def appraise(features: Features, network: Network, scratch: Row) -> int:
    """How good a play looks, beside the others of its position."""
    # The loop below is five times faster on an array than on a tuple.
    for index, feature in enumerate(features):
        scratch[index] = feature
    value = 0
    for unit in range(UNITS):
        total = 0
        for index in range(FEATURE_COUNT):
            total += np.int32(scratch[index]) * network[index * UNITS + unit]
        value += max(total, 0) * network[FEATURE_COUNT * UNITS + unit]
    return value
