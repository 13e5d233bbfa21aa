"""How computers play Mexican Train: each plans a run for its own train, and sheds the rest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import exp, sqrt

from games.bots.plays import Play, seat_of
from games.bots.reasons import Fact, Reason
from games.bots.strategy import Strategy, Tuning
from games.engine import Board, Tile, Trains, View, rules_of
from games.engine.notation import SEAT_TRAINS
from games.engine.variants.mexican_train import MexicanTrain

# What medium thinks each thing is worth, in pips shed.
DOUBLE_WORTH = 6
MARKER_WORTH = 10

#: The lead that multiplies a seat's odds by e with one round to play, fitted to playouts.
TRAIN_SPREAD = 16.0
#: Counted as still to play after the last round, so that a near miss is worth more than a rout.
TRAIN_SLACK = 0.1
#: A tile in the run is worth this many pips over its own, since only an empty hand ends a round.
TILE_WORTH = 8
#: The search is exponential, and a hand can grow large. Hands as dealt rarely come near this.
MAX_STEPS = 3000


class TrainStrategy(Strategy):
    def merits(self, view: View, plays: list[Play]) -> list[float]:
        return [_merit(view, play) for play in plays]

    def chance(self, view: View) -> float:
        rounds_left = rules_of(view).goals[view.length] - view.round
        odds = [train_odds(score - min(view.scores), rounds_left) for score in view.scores]
        return odds[seat_of(view)] / sum(odds)

    def facts(self, view: View, play: Play) -> Iterator[Fact]:
        trains = play.board
        assert isinstance(trains, Trains)
        assert isinstance(view.board, Trains)
        seat = seat_of(view)
        own = SEAT_TRAINS[seat]
        run = len(_plan(view, trains, play.rest))
        if (cost := train_rules_of(view).cost_of(play.tile)) > play.tile.pips:
            yield Reason.SHEDS_BLANK, cost, 0
        if seat in view.board.markers - trains.markers:
            yield Reason.LIFTS_MARKER, 0, 0
        if trains.open_double and any(play.tile.high in tile for tile in play.rest):
            yield Reason.DOUBLE_AND_COVER, 0, 0
        if run and play.move.place == own:
            yield Reason.STARTS_RUN, run + 1, run
        elif run and run >= len(_plan(view, trains, view.hand)):
            yield Reason.KEEPS_RUN, run, run


TUNED = {
    "mexican-train": TrainStrategy(
        Tuning(heats=(32, 64, 128, 160), most_work=10_000, hint_effort=3, review_samples=1024)
    )
}


def train_odds(behind: int, rounds_left: int) -> float:
    """The odds of a seat so many points behind the leader, whose odds are 1."""
    return exp(-behind / (TRAIN_SPREAD * sqrt(rounds_left + TRAIN_SLACK)))


def _merit(view: View, play: Play) -> float:
    """Tiles outside the planned train are the ones that will be left, so shed those first."""
    assert isinstance(view.board, Trains)
    assert isinstance(play.board, Trains)
    seat = seat_of(view)
    merit = train_rules_of(view).cost_of(play.tile) / 10 - _burden(view, play.board, play.rest)
    if seat in view.board.markers - play.board.markers:
        merit += MARKER_WORTH
    if play.board.open_double:
        covered = any(play.tile.high in tile for tile in play.rest)
        merit += DOUBLE_WORTH if covered else -MARKER_WORTH
    return merit


def train_rules_of(view: View) -> MexicanTrain:
    rules = rules_of(view)
    assert isinstance(rules, MexicanTrain)
    return rules


def _plan(view: View, board: Board, hand: Sequence[Tile]) -> tuple[Tile, ...]:
    return best_run(board.ends[SEAT_TRAINS[seat_of(view)]], hand, train_rules_of(view).cost_of)


def _burden(view: View, board: Board, hand: Sequence[Tile]) -> int:
    """What the tiles outside the planned train weigh."""
    run, rules = _plan(view, board, hand), train_rules_of(view)
    return sum(rules.cost_of(tile) + TILE_WORTH for tile in hand if tile not in run)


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
