"""How computers play two hands on a line."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.bots.line.chances import Race
from games.bots.line.facts import hand_facts
from games.bots.line.knowledge import Knowledge
from games.bots.line.replies import expected_best, reply_points
from games.bots.plays import Play, seat_of
from games.bots.reasons import Fact, Reason
from games.bots.strategy import Strategy, Tuning
from games.engine import Line, Rules, View, rules_of

#: The networks were trained on hands of this size, and the search's tables go no further.
HAND_SIZE = 7

# What medium thinks each thing is worth, in pips shed.
DOUBLE_WORTH = 6
SUIT_WORTH = 3
FOLLOW_UP_WORTH = 3
REPLY_COST = 12
POINT_WORTH = 3

ONE_ROUND = Race(1.0, 0)


@dataclass(frozen=True)
class TwoHandsStrategy(Strategy):
    #: A maximum-likelihood fit to matches between the search's playout players.
    race: Race = ONE_ROUND

    def merits(self, view: View, plays: list[Play]) -> list[float]:
        known = Knowledge(view)
        return [_merit(known, play) for play in plays]

    def chance(self, view: View) -> float:
        goal = rules_of(view).goals.get(view.length, 1)
        ours, theirs = view.scores[seat_of(view)], view.scores[opponent_of(view)]
        return self.race.chance(goal - ours, goal - theirs)

    def facts(self, view: View, play: Play) -> Iterator[Fact]:
        line = play.board
        assert isinstance(line, Line)
        known, opponent = Knowledge(view), opponent_of(view)
        if not known.replies(opponent, line.ends.values()):
            yield Reason.SHUTS_OUT, 0, 0
        if line.has_spinner and not any(reply_points(view, line, opponent, known.unseen)):
            yield Reason.DENIES_FIVES, 0, 0
        yield from hand_facts(view, play)


TUNED = {
    "duel": TwoHandsStrategy(
        Tuning(heats=(96, 192, 256), most_work=5000, hint_effort=1, review_samples=4096, doubt=0.12)
    ),
    "draw": TwoHandsStrategy(
        Tuning(
            heats=(96, 192, 288),
            most_work=6000,
            hint_effort=2,
            review_samples=1024,
            goal_per_round=15,
        ),
        Race(5.5, 40),
    ),
    "all-fives": TwoHandsStrategy(
        Tuning(
            heats=(128, 256, 384),
            most_work=6000,
            hint_effort=2,
            review_samples=2048,
            goal_per_round=30,
        ),
        Race(3.5, 0),
    ),
}


def tuned_for(rules: Rules) -> Strategy | None:
    """None under options that the search does not know. It assumes nothing of later leads."""
    is_usual = (rules.seats, rules.hand_size) == (2, HAND_SIZE)
    has_free_lead = rules.in_force.get("first_lead") != "double"
    return TUNED.get(rules.key) if is_usual and has_free_lead else None


def opponent_of(view: View) -> int:
    """The other seat of a game for two."""
    [opponent] = rules_of(view).opponents_of(seat_of(view))
    return opponent


def _merit(known: Knowledge, play: Play) -> float:
    assert isinstance(play.board, Line)
    view, [opponent], ends = known.view, known.others, set(play.board.ends.values())
    held, theirs = view.hand_counts[opponent], known.possible[opponent]
    replies = known.replies(opponent, ends)
    merit = (
        play.tile.pips / 2
        + DOUBLE_WORTH * play.tile.is_double
        + SUIT_WORTH * len({half for tile in play.rest for half in tile})
        + FOLLOW_UP_WORTH * sum(any(end in tile for tile in play.rest) for end in ends)
        - REPLY_COST * (1 - (1 - len(replies) / len(theirs)) ** held)
    )
    if play.board.has_spinner:
        points = reply_points(view, play.board, opponent, replies)
        merit += POINT_WORTH * (play.points - expected_best(points, held / len(theirs)))
    return merit
