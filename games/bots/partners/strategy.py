"""How computers play two against two."""

import random
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from math import sqrt

from games.bots.line.strategy import Race, hand_facts
from games.bots.plays import Play, seat_of, unseen_tiles
from games.bots.reasons import Fact, Reason
from games.bots.strategy import Strategy, Tuning
from games.engine import Tile, View, rules_of
from games.engine.line_rules import rank_to_lead
from games.engine.notation import LEFT, RIGHT, total_pips
from games.engine.variants.partners import Partners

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
DEALS_COUNTED = 100

#: What a round's winners score on average before bonuses, by the scoring and the tiles dealt.
#: These and the figures below come from rounds between the search's playout players.
USUAL_POINTS: dict[str, dict[int, float]] = {
    "opponents": {6: 20, 7: 22, 10: 43},
    "all": {6: 31, 7: 35, 10: 70},
    "batida": {6: 1.2, 7: 1.3, 10: 1.1},
}
#: How many times a round earns each bonus, by the tiles dealt.
BONUS_RATES = {
    "capicua": {6: 0.04, 7: 0.09, 10: 0.01},
    "chuchazo": {6: 0.02, 7: 0.02, 10: 0.01},
    "corrido": {6: 0.39, 7: 0.18, 10: 0.71},
}
#: A race's spread squared, and its slack, each as a multiple of a round's usual points.
RACE_SHAPES = {"opponents": (1.4, 2), "all": (1.4, 2), "batida": (1.0, 0)}
#: A longer run of wins is all but hopeless. Counting it as this keeps a round worth winning.
LONGEST_RUN = 10


class Knowledge:
    """What one seat has learnt of the other three in this round."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.next, self.partner, self.previous = others = [
            (seat_of(view) + step) % 4 for step in (1, 2, 3)
        ]
        self.passed_on, opened = _passes_and_openings(view)
        hidden = set(unseen_tiles(view)) - sleeping_tiles(view)
        #: The tiles that each other seat may hold.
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
        """Whether the round is sure to be blocked. With tiles asleep, it may be anyway."""
        ends = set(play.board.ends.values())
        hands = (play.rest, *self.possible.values())
        return bool(play.rest) and all(ends.isdisjoint(tile) for hand in hands for tile in hand)

    def should_win_count(self, play: Play) -> bool:
        rules, seat, wins = partners_rules_of(self.view), seat_of(self.view), 0
        for others in _hands_pips(self.view, self.possible):
            pips = {seat: total_pips(play.rest), **others}
            winner = rules.block_winner(tuple(pips[each] for each in range(rules.seats)), seat)
            wins += winner in rules.side_of(seat)
        return wins / DEALS_COUNTED >= SHOULD_WIN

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
        rules = partners_rules_of(view)
        goal = rules.goals[view.length]
        if rules.in_force["scoring"] == "six-love":
            lead = max(view.scores)
            return _run_chance(goal - lead - 1) / (2 if lead else 1)
        return sqrt(min(_usual_points(view) / goal, 1))


WEIGHTS = (9, 57, 10, -10, 67, 9, -10, 39, -15, -11, 18, -35)
TUNED = {
    "partners": PartnersStrategy(
        Tuning(heats=(48, 80, 128), hint_effort=8, review_samples=2048, weights=WEIGHTS)
    )
}


def sleeping_tiles(view: View) -> set[Tile]:
    """The tiles that a forced lead shows were not dealt, since they would have led instead."""
    rules = partners_rules_of(view)
    lead = view.board.laid[0].tile if view.board.laid else view.legal and view.legal[0].tile
    if not (lead and rules.opens_by_rank(view.results)):
        return set()
    return {tile for tile in rules.tiles(view.round) if rank_to_lead(tile) > rank_to_lead(lead)}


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


def _hands_pips(view: View, possible: Mapping[int, set[Tile]]) -> Iterator[dict[int, int]]:
    """The other hands' pips in a fixed sample of the deals that agree with the evidence."""
    unseen, rng = unseen_tiles(view), random.Random(0)
    seats = list(possible)
    # Room is how many tiles each of these seats has yet to be given, and then how many sleep.
    empty = (*(view.hand_counts[seat] for seat in seats), view.pile_count)

    @cache
    def ways(room: tuple[int, ...]) -> dict[tuple[int, tuple[int, ...]], int]:
        """For each holder of the next tile and the room then left, the ways to deal the rest."""
        tile, found = unseen[sum(room) - 1], {}
        for holder, space in enumerate(room):
            if space and (holder == len(seats) or tile in possible[seats[holder]]):
                left = (*room[:holder], space - 1, *room[holder + 1 :])
                found[holder, left] = sum(ways(left).values()) if any(left) else 1
        return found

    for _ in range(DEALS_COUNTED):
        room, pips = empty, [0] * len(empty)
        for tile in reversed(unseen):
            [(holder, room)] = rng.choices(list(ways(room)), list(ways(room).values()))
            pips[holder] += tile.pips
        yield dict(zip(seats, pips, strict=False))


def partners_rules_of(view: View) -> Partners:
    rules = rules_of(view)
    assert isinstance(rules, Partners)
    return rules


def _usual_points(view: View) -> float:
    options = partners_rules_of(view).in_force
    hand = int(options["hand"])
    bonuses = sum(rates[hand] * int(options[bonus]) for bonus, rates in BONUS_RATES.items())
    return USUAL_POINTS[str(options["scoring"])][hand] + bonuses


def match_chance(view: View) -> Callable[[int, int], float]:
    """The chance once this round is over, from our score and theirs."""
    rules = partners_rules_of(view)
    goal = rules.goals[view.length]
    if rules.in_force["scoring"] == "six-love":
        return partial(_six_love_chance, goal)
    points, (variance, slack) = _usual_points(view), RACE_SHAPES[str(rules.in_force["scoring"])]
    race = Race(sqrt(variance * points), round(slack * points))
    return lambda ours, theirs: race.chance(goal - ours, goal - theirs)


def _six_love_chance(goal: int, ours: int, theirs: int) -> float:
    """The side ahead wins every round that it still needs, or else the match is level again."""
    if ours == theirs:
        return 0.5
    edge = _run_chance(goal - max(ours, theirs)) / 2
    return 0.5 + edge if ours > theirs else 0.5 - edge


def _run_chance(rounds: int) -> float:
    return 0.5 ** min(rounds, LONGEST_RUN)
