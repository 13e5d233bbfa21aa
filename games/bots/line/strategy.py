"""How computers play on a line, with any seats and sides. It takes all from the match's rules."""

from collections.abc import Iterator
from dataclasses import replace
from inspect import getmembers, isfunction
from math import sqrt

from games.bots.line.chances import is_six_love, match_chance, pace_of
from games.bots.line.facts import hand_facts, next_player_facts, teamwork_facts
from games.bots.line.knowledge import Knowledge, opens_by_rank
from games.bots.line.replies import expected_best, reply_points
from games.bots.plays import Play, seat_of
from games.bots.reasons import Fact, Reason
from games.bots.strategy import Strategy, Tuning
from games.engine import Line, Rules, View, rules_of
from games.engine.line_rules import TwoToFour
from games.engine.variants.partners import Partners

# What medium thinks each thing is worth, in pips shed.
DOUBLE_WORTH = 12
SUIT_WORTH = 3
FOLLOW_UP_WORTH = 3
ALLYS_NUMBER_WORTH = 4
ALLYS_PASS_COST = 3
RIVALS_PASS_WORTH = 3
BLOCK_WORTH = 40
MATCH_WORTH = 1000
#: A point of a game whose points are pips, and of any other.
PIP_POINT_WORTH = 3
POINT_WORTH = 10

#: The search reads what these hooks give, or has no need of them. It has its own copy of the rest.
FREE_HOOKS = frozenset({"defaults", "tiles", "empty_board", "points_for_count", "leaving"})
#: A hand is a mask of 63 bits.
HIGHEST_HALF_SEARCHED = 9

#: Found by hill climbing in Partners. Each tuning puts the weights of pips and points before them.
_WEIGHTS = (57, 10, -10, 67, 9, -10, 39, -15, -11, 18, -35)
PARTNERS_TUNING = Tuning(
    heats=(48, 80, 128), hint_effort=8, review_samples=2048, weights=(9, 0, 0, *_WEIGHTS)
)
PIPS_TUNING = Tuning(
    heats=(40, 80),
    most_work=12_000,
    hint_effort=12,
    review_samples=1024,
    weights=(9, 25, -15, *_WEIGHTS),
)
POINTS_TUNING = replace(PIPS_TUNING, weights=(0, 90, -50, *_WEIGHTS))


class LineStrategy(Strategy):
    def candidates(self, view: View, plays: list[Play]) -> list[Play]:
        """No block that the side may well lose, while there is anything else to play."""
        if all(map(_leaves_own_play, plays)):
            return plays
        known = Knowledge(view)
        sound = [play for play in plays if not known.blocks(play) or known.should_win_count(play)]
        return sound or plays

    def first_impressions(self, view: View, plays: list[Play]) -> list[tuple[float, ...]]:
        known = Knowledge(view)
        return [(play.points, _teamwork(known, play), play.tile.pips) for play in plays]

    def merits(self, view: View, plays: list[Play]) -> list[float]:
        known = Knowledge(view)
        return [
            known.rules.counts_pips * play.tile.pips / 2
            + DOUBLE_WORTH * play.tile.is_double
            + SUIT_WORTH * len({half for tile in play.rest for half in tile})
            + FOLLOW_UP_WORTH
            * sum(end in tile for end in play.board.ends.values() for tile in play.rest)
            + BLOCK_WORTH * known.blocks(play)
            + MATCH_WORTH * play.wins_match
            + _teamwork(known, play)
            + _scoring(known, play)
            for play in plays
        ]

    def reason_to_cede(self, view: View) -> Reason | None:
        return None if any(tile.is_double for tile in view.hand) else Reason.NO_DOUBLE_TO_LEAD

    def facts(self, view: View, play: Play) -> Iterator[Fact]:
        known = Knowledge(view)
        if not known.blocks(play):
            yield from next_player_facts(known, play)
            yield from teamwork_facts(known, play)
            yield from hand_facts(view, play)
        elif known.should_win_count(play):
            yield Reason.BLOCKS_TO_WIN if known.rules.has_pairs else Reason.BLOCKS_LIGHTEST, 0, 0

    def forced_reason(self, view: View) -> Reason:
        must_lead = not view.events and opens_by_rank(view)
        return Reason.MUST_LEAD if must_lead else super().forced_reason(view)

    def chance(self, view: View) -> float:
        rules = rules_of(view)
        sides = len(rules.sides)
        return match_chance(rules, view.length)(view.scores[:sides], seat_of(view) % sides)

    def stake(self, view: View) -> float:
        rules = rules_of(view)
        if not is_six_love(rules):
            return sqrt(min(pace_of(rules).points / rules.goals[view.length], 1))
        chance, sides = match_chance(rules, view.length), len(rules.sides)
        outcomes = [
            chance(rules.scores_with(view.scores, winner, 1)[:sides], seat_of(view) % sides)
            for winner in range(sides)
        ]
        return max(outcomes) - min(outcomes)


def tuning_for(rules: Rules) -> Tuning | None:
    """None for a game that has changed a rule of which the search has a copy."""
    base = Partners if isinstance(rules, Partners) else TwoToFour
    methods = (name for name, _ in getmembers(base, isfunction) if not name.startswith("__"))
    copied = {"sides", *methods} - FREE_HOOKS
    if (
        not isinstance(rules, base)
        or rules.highest_half > HIGHEST_HALF_SEARCHED
        or any(getattr(type(rules), hook) is not getattr(base, hook) for hook in copied)
    ):
        return None
    if base is Partners:
        return PARTNERS_TUNING
    return PIPS_TUNING if rules.counts_pips else POINTS_TUNING


def _leaves_own_play(play: Play) -> bool:
    return any(end in tile for end in play.board.ends.values() for tile in play.rest)


def _teamwork(known: Knowledge, play: Play) -> float:
    """What the ends that a play leaves do for the ally, and against the rest."""
    worth = 0
    for end in play.board.ends.values():
        worth += ALLYS_NUMBER_WORTH * (end in known.allys_numbers)
        for seat in known.others:
            if end in known.stuck_on[seat]:
                # Whoever is not helping the last player on love has most to lose by their win.
                as_rival = RIVALS_PASS_WORTH * (1 + (seat == known.on_love))
                worth += -ALLYS_PASS_COST if seat == known.ally else as_rival
    return worth


def _scoring(known: Knowledge, play: Play) -> float:
    """What a play scores, less what the next to play is likely to score in reply."""
    view, line, rules = known.view, play.board, known.rules
    assert isinstance(line, Line)
    seat, points = known.others[0], float(play.points)
    if rules.counts_ends and seat in known.rivals and not play.goes_out:
        replies = reply_points(view, line, seat, known.replies(seat, line.ends.values()))
        held = view.hand_counts[seat]
        points -= expected_best(replies, held / max(len(known.possible[seat]), held))
    return points * (PIP_POINT_WORTH if rules.counts_ends and rules.counts_pips else POINT_WORTH)
