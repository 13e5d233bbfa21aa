"""A match, position by position, as a seat or a spectator saw it."""

from collections.abc import Collection
from itertools import accumulate, islice, pairwise
from typing import Any

from games.bots import Reason
from games.bots.advice import advice_for
from games.engine import Move, positions, view_for
from games.frames.snapshots import Snapshot, past_snapshot
from games.frames.wording import explain, worded
from games.models import Match, Seat
from games.queries import record_of

#: Position 0 is the empty table, so a replay starts at the first deal.
FIRST = 1
#: Someone who returns is shown this many moves of each of the last rounds that they missed,
#: and of any round before those only its summary.
MOVES_PLAYED_OUT = 12
ROUNDS_PLAYED_OUT = 2


def has_replay(match: Match) -> bool:
    return match.is_dealt and not match.is_live


class Replay:
    """Positions are numbered as `games.engine.positions` yields them."""

    def __init__(self, match: Match, seat: int | None) -> None:
        self._match, self._seat, self._record = match, seat, record_of(match)
        sizes = (1 + len(played.moves) for played in self._record.rounds)
        #: `deals` has the position at which each round starts.
        *self.deals, end = accumulate(sizes, initial=FIRST)
        self.last = end - 1 if self._record.forfeit is None else end

    def clamp(self, index: int) -> int:
        return max(FIRST, min(index, self.last))

    def position(self, index: int) -> Snapshot:
        return self.at([index])[0]

    def at(self, indexes: Collection[int]) -> list[Snapshot]:
        return [
            past_snapshot(self._match, state, self._seat, index, is_last=index == self.last)
            for index, state in enumerate(islice(positions(self._record), max(indexes) + 1))
            if index in indexes
        ]

    def reasons(self, index: int, played: Move) -> dict[str, str]:
        """For each other move in that position, a fact that sets it above `played`, if any does."""
        view = view_for(next(islice(positions(self._record), index, None)), self._seat)
        advices = (advice_for(view, move, [played], searched=True) for move in view.legal)
        return {
            str(advice.move): explain(advice)
            for advice in advices
            if advice.move != played and advice.reason is not Reason.PLAYS_OUT_BEST
        }

    def since(self, seen: int) -> list[Snapshot]:
        """What leads from the version that was last seen up to the match as it stands."""
        wanted: list[int] = []
        stop = min(self._match.version, self.last)
        for deal, following in pairwise([*self.deals, self.last + 1]):
            moves = MOVES_PLAYED_OUT if deal in self.deals[-ROUNDS_PLAYED_OUT:] else 0
            # A round that was seen to its end has had its summary closed.
            if seen < following - 1:
                wanted += range(max(deal, seen), min(following, stop))[-moves - 1 :]
        return self.at(wanted) if wanted else []

    def ending_of(self, number: int) -> Snapshot:
        """The position after a round's last move."""
        return self.position(self.deals[number - 1] + len(self._record.rounds[number - 1].moves))

    def round(self, number: int) -> list[Snapshot]:
        """From a round's deal up to the next. Empty if there was no such round."""
        if not 1 <= number <= len(self.deals):
            return []
        return self.at(range(self.deals[number - 1], [*self.deals, self.last + 1][number]))


def missed_by(seat: Seat, seen: int = 0) -> dict[str, Any]:
    """The positions and phrases that this person has not seen, in a match that waits for them."""
    match, seen = seat.match, max(seen, seat.seen_version)
    is_behind = match.waits_for_players and match.is_dealt and seen < match.version
    return {
        "states": Replay(match, seat.index).since(seen) if is_behind else [],
        "phrases": [worded({"type": "said", **said}) for said in seat.missed_phrases],
    }
