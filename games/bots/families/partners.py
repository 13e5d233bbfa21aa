"""Two against two."""

from collections.abc import Iterator

from games.bots.evidence import sleeping_tiles
from games.bots.families.line import hand_facts
from games.bots.families.partners_blocks import blocks, count_chance
from games.bots.families.partners_chances import match_chance, partners_rules_of, round_stake
from games.bots.plays import Play, seat_of, unseen_tiles
from games.bots.reasons import Fact, Reason
from games.bots.strategy import Strategy, Tuning
from games.engine import View
from games.engine.moves import LEFT, RIGHT

# What medium thinks each thing is worth, in pips shed.
DOUBLE_WORTH = 12
SUIT_WORTH = 3
FOLLOW_UP_WORTH = 3
PARTNERS_NUMBER_WORTH = 4
PARTNERS_PASS_COST = 3
OPPONENTS_PASS_WORTH = 3
BLOCK_WORTH = 40
#: A side should win the count if it wins in this share of the deals that agree with the evidence.
SHOULD_WIN = 0.7


class Knowledge:
    """What one seat has learnt of the other three in this round."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.next, self.partner, self.previous = others = [
            (seat_of(view) + step) % 4 for step in (1, 2, 3)
        ]
        self.passed_on, opened = _passes_and_openings(view)
        hidden = set(unseen_tiles(view)) - sleeping_tiles(view)
        self.possible = {
            seat: set(filter(self.passed_on[seat].isdisjoint, hidden)) for seat in others
        }
        #: The numbers that the partner has left open, and may hold more of.
        self.partners_numbers = {
            number
            for number in opened[self.partner]
            if any(number in tile for tile in self.possible[self.partner])
        }

    def blocks(self, play: Play) -> bool:
        return blocks(play, self.possible)

    def should_win_count(self, play: Play) -> bool:
        return count_chance(self.view, play, self.possible) >= SHOULD_WIN

    def teamwork(self, play: Play) -> float:
        """What the ends that a play leaves do for the partner, and against the opponents."""
        return sum(
            PARTNERS_NUMBER_WORTH * (end in self.partners_numbers)
            - PARTNERS_PASS_COST * (end in self.passed_on[self.partner])
            + OPPONENTS_PASS_WORTH * (end in self.passed_on[self.next])
            + OPPONENTS_PASS_WORTH * (end in self.passed_on[self.previous])
            for end in play.board.ends.values()
        )


class PartnersStrategy(Strategy):
    def candidates(self, view: View, plays: list[Play]) -> list[Play]:
        """No block that the side may well lose, while there is anything else to play."""
        known = Knowledge(view)
        sound = [play for play in plays if not known.blocks(play) or known.should_win_count(play)]
        return sound or plays

    def first_impressions(self, view: View, plays: list[Play]) -> list[tuple[float, int]]:
        known = Knowledge(view)
        return [(known.teamwork(play), play.tile.pips) for play in plays]

    def merits(self, view: View, plays: list[Play]) -> list[float]:
        known = Knowledge(view)
        return [
            play.tile.pips / 2
            + DOUBLE_WORTH * play.tile.is_double
            + SUIT_WORTH * len({half for tile in play.rest for half in tile})
            + FOLLOW_UP_WORTH
            * sum(end in tile for end in play.board.ends.values() for tile in play.rest)
            + BLOCK_WORTH * known.blocks(play)
            + known.teamwork(play)
            for play in plays
        ]

    def facts(self, view: View, play: Play) -> Iterator[Fact]:
        known = Knowledge(view)
        if not known.blocks(play):
            yield from _teamwork_facts(known, play)
            yield from hand_facts(view, play)
        elif known.should_win_count(play):
            yield Reason.BLOCKS_TO_WIN, 0, 0

    def forced_reason(self, view: View) -> Reason:
        must_lead = not view.events and partners_rules_of(view).opens_by_rank(view.results)
        return Reason.MUST_LEAD if must_lead else super().forced_reason(view)

    def chance(self, view: View) -> float:
        side = seat_of(view) % 2
        return match_chance(view)(view.scores[side], view.scores[1 - side])

    def stake(self, view: View) -> float:
        return round_stake(view)


PARTNERS = PartnersStrategy(
    Tuning(
        heats=(48, 80, 128),
        hint_effort=8,
        review_samples=2048,
        weights=(9, 57, 10, -10, 67, 9, -10, 39, -15, -11, 18, -35),
    )
)


def _passes_and_openings(view: View) -> tuple[list[set[int]], list[set[int]]]:
    """For each seat, the numbers that it has passed on, and those that its plays left open."""
    passed_on: list[set[int]] = [set() for _ in view.hand_counts]
    opened: list[set[int]] = [set() for _ in view.hand_counts]
    ends: dict[str, int] = {}
    laid = iter(view.board.laid)
    for event in view.events:
        if event.move.tile is None:
            passed_on[event.seat].update(ends.values())
            continue
        tile, place, outer = next(laid)
        new_ends = {place: outer} if place else {LEFT: tile.high, RIGHT: tile.low}
        ends |= new_ends
        opened[event.seat].update(new_ends.values())
    return passed_on, opened


def _teamwork_facts(known: Knowledge, play: Play) -> Iterator[Fact]:
    view, ends = known.view, set(play.board.ends.values())
    if ends <= known.passed_on[known.next]:
        yield Reason.NEXT_PASSED, 0, 0
    elif all(ends.isdisjoint(tile) for tile in known.possible[known.next]):
        yield Reason.SHUTS_OUT_NEXT, 0, 0
    kept = sorted(ends & known.partners_numbers)
    for number in kept:
        if view.events[0].seat == known.partner and set(view.board.laid[0].tile) == {number}:
            yield Reason.PARTNER_LED, number, 0
    if lacked := ends & (known.passed_on[known.next] | known.passed_on[known.previous]):
        yield Reason.OPPONENT_PASSED, min(lacked), len(lacked)
    if covered := (set(view.board.ends.values()) - ends) & known.passed_on[known.partner]:
        yield Reason.COVERS_FOR_PARTNER, min(covered), 0
    if kept:
        yield Reason.PARTNER_OPENED, kept[0], len(kept)
