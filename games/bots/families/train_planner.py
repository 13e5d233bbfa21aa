"""Plans a Mexican Train: the best run of tiles that a hand can lay end to end."""

from collections.abc import Callable, Iterable

from games.engine import Tile

#: A tile in the run is worth this many pips over its own, since only an empty hand ends a round.
TILE_WORTH = 8
#: The search is exponential, and a hand can grow large. Hands as dealt rarely come near this.
MAX_STEPS = 3000


def best_run(end: int, hand: Iterable[Tile], cost_of: Callable[[Tile], int]) -> tuple[Tile, ...]:
    """The run from `end` with the most tiles and pips, in the order to play them."""
    tiles = sorted(hand, key=lambda tile: (tile.is_double, tile.pips, tile), reverse=True)
    fitting: dict[int, list[Tile]] = {}
    for tile in tiles:
        for half in set(tile):
            fitting.setdefault(half, []).append(tile)
    costs = {tile: cost_of(tile) for tile in tiles}
    run: list[Tile] = []
    best: tuple[Tile, ...] = ()
    best_worth = steps = 0

    def extend(end: int, worth: int) -> None:
        nonlocal best, best_worth, steps
        steps += 1
        if worth > best_worth:
            best, best_worth = tuple(run), worth
        for tile in fitting.get(end, ()):
            if tile not in run and steps < MAX_STEPS:
                run.append(tile)
                extend(tile.other_half(end), worth + costs[tile] + TILE_WORTH)
                run.pop()
                if tile.is_double:
                    break  # It leaves the same end, so skipping it gains nothing.

    extend(end, 0)
    return best
