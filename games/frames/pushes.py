"""What is pushed to sockets, and under which topic. A push holds finished frames, never a match."""

from collections.abc import Iterable, Mapping
from datetime import datetime

import orjson
from django.db import transaction

from games.frames.snapshots import snapshot_parts
from games.models import Match, Phase, Round
from games.realtime.switchboard import Push, switchboard

LOBBY_TOPIC = "lobby"


def encode(message: Mapping[str, object]) -> str:
    return orjson.dumps(message).decode()


def match_topic(match_id: str) -> str:
    return f"match.{match_id}"


def player_topic(user_id: int) -> str:
    return f"player.{user_id}"


def _audience(seat: int | None) -> str:
    return "spectators" if seat is None else str(seat)


def state_push(match: Match, seats: list[int | None], now: datetime) -> Push:
    is_waiting = match.phase == Phase.WAITING
    shared, own = snapshot_parts(match, seats, now)
    return {
        "kind": "state",
        "revision": match.revision,
        "version": match.version,
        "deal": _deal_frame(match.next_round) if is_waiting else None,
        "shared": encode(shared),
        "own": {_audience(seat): encode(part) for seat, part in zip(seats, own, strict=True)},
    }


def state_frame(push: Push, seat: int | None) -> str:
    """Two JSON objects joined as text, since encoding is much of what a move costs."""
    return f"{push['shared'][:-1]},{push['own'][_audience(seat)][1:]}"


def push_match(match: Match, now: datetime) -> None:
    seats: list[int | None] = [seat.index for seat in match.seat_list if seat.user_id]
    switchboard.publish(match_topic(match.id), state_push(match, [*seats, None], now))


def tell_seats(match: Match, seats: Iterable[int], note: dict[str, object]) -> None:
    """Each reader's socket adds the words."""
    push = {"kind": "note", "seats": list(seats), "note": note}
    switchboard.publish(match_topic(match.id), push)


def call_players(match: Match) -> None:
    """Bring a new match's players to it from wherever on the site they are."""
    for seat in match.seat_list:
        if seat.user_id:
            _after_commit(
                player_topic(seat.user_id), {"kind": "call", "url": match.get_absolute_url()}
            )


def refresh_lobby() -> None:
    _after_commit(LOBBY_TOPIC, {"kind": "tables"})


def refresh_notices(user_ids: Iterable[int]) -> None:
    """What these players are told at the top of every page has changed."""
    for user_id in user_ids:
        _after_commit(player_topic(user_id), {"kind": "notices"})


def close_sockets(user_id: int, session_key: str | None = None) -> None:
    """Close a player's sockets: those of one session, or all."""
    _after_commit(player_topic(user_id), {"kind": "close", "session": session_key})


def _after_commit(topic: str, push: Push) -> None:
    transaction.on_commit(lambda: switchboard.publish(topic, push), robust=True)


def _deal_frame(upcoming: Round) -> str:
    return encode({"type": "deal", "round": upcoming.number, "commitments": upcoming.commitments})
