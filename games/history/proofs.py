"""A finished round's proof. This is the only way by which a slot or a salt leaves the server."""

from typing import Any

from games.engine import State, positions, view_for
from games.models import Match
from games.queries import record_of


def deal_proof(match: Match, number: int, seat: int | None) -> dict[str, Any] | None:
    """Opens exactly the tiles that the seat has seen. None if there is no proof to give yet."""
    in_play = match.is_live and match.state.turn is not None
    if not 1 <= number <= match.state.round - in_play:
        return None
    stored = match.rounds.get(number=number)
    if not stored.face_down:
        return None
    seen = view_for(_last_position(match, number), seat).seen_tiles()
    return {
        "commitments": stored.commitments,
        "seeds": stored.seeds,
        "openings": [
            {"slot": index, "tile": str(slot.tile), "salt": slot.salt}
            for index, slot in enumerate(stored.slots)
            if slot.tile in seen
        ],
    }


def _last_position(match: Match, number: int) -> State:
    if number == match.state.round:
        return match.state
    return next(s for s in positions(record_of(match)) if s.round == number and s.turn is None)
