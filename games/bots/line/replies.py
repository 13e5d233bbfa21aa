"""What another seat could score from the ends that a play leaves."""

from collections.abc import Collection

from games.engine import Line, Tile, View, rules_of
from games.engine.notation import LEFT, RIGHT


def reply_points(view: View, line: Line, seat: int, tiles: Collection[Tile]) -> list[int]:
    """The most that each tile would score for a seat. Laying each in turn would be far slower."""
    rules, best = rules_of(view), dict.fromkeys(tiles, 0)
    terms = line.count_terms
    if len(line.laid) == 1 and line.laid[0].tile.is_double:
        # Both of its halves go on counting, whichever side is covered.
        terms = {LEFT: 0, RIGHT: 0}
    for place, end in line.ends.items():
        others = line.count - terms.get(place, 0)
        for tile in tiles:
            if end in tile:
                term = tile.pips if tile.is_double else tile.other_half(end)
                points = rules.points_for_count(others + term)
                if points > best[tile] and not rules.overshoots(
                    view.length, view.scores[seat], points
                ):
                    best[tile] = points
    return list(best.values())


def expected_best(points: list[int], chance_held: float) -> float:
    """The best of these scores, on average, if each is held with the same chance."""
    ranked = enumerate(sorted(points, reverse=True))
    return sum(score * chance_held * (1 - chance_held) ** rank for rank, score in ranked)
