"""What is pushed to sockets, and under which topic. A push holds finished frames, never a match."""

from collections.abc import Iterable, Mapping
from datetime import datetime

import orjson
from django.db import transaction

from games.frames import topics
from games.frames.snapshots import snapshots
from games.models import Match, Phase
from games.realtime.relay import Push
from games.realtime.switchboard import switchboard


def encode(message: Mapping[str, object]) -> str:
    return orjson.dumps(message).decode()


def match_topic(match_id: str) -> str:
    return f"match.{match_id}"


def state_push(match: Match, now: datetime) -> Push:
    """Each frame is for a person and not for a seat, which may pass to someone else."""
    seats = [seat for seat in match.seat_list if seat.user_id]
    watching, *own = snapshots(match, [None, *(seat.index for seat in seats)], now)
    due = match.due_at if match.engages and watching["remaining_ms"] is not None else None
    return {
        "kind": "state",
        "match": match.id,
        "revision": match.revision,
        "version": match.version,
        "due": due and due.timestamp(),
        "deal": _deal_frame(match),
        "spectators": encode(watching),
        "own": {str(seat.user_id): encode(each) for seat, each in zip(seats, own, strict=True)},
    }


def state_frame(push: Push, user_id: int | None) -> str:
    return str(push["own"].get(str(user_id), push["spectators"]))


def push_match(match: Match, now: datetime) -> None:
    switchboard.publish(match_topic(match.id), state_push(match, now))


def tell_seats(match: Match, seats: Iterable[int], note: dict[str, object]) -> None:
    """Each reader's socket adds the words."""
    user_ids = [user_id for seat in seats if (user_id := match.seat_list[seat].user_id)]
    push = {"kind": "note", "match": match.id, "users": user_ids, "note": note}
    switchboard.publish(match_topic(match.id), push)


def call_players(match: Match) -> None:
    """Bring a new match's players to it from wherever on the site they are."""
    for seat in match.people:
        if seat.user_id:
            call = {"kind": "call", "url": match.get_absolute_url()}
            _after_commit(topics.of_player(seat.user_id), call)
    topics.match_changed(match)


def close_sockets(user_id: int, session_key: str | None = None) -> None:
    """Close a player's sockets: those of one session, or all."""
    _after_commit(topics.of_player(user_id), {"kind": "close", "session": session_key})


def _after_commit(topic: str, push: Push) -> None:
    transaction.on_commit(lambda: switchboard.publish(topic, push), robust=True)


def _deal_frame(match: Match) -> str | None:
    is_ahead = match.waits_for_players and match.phase == Phase.PLAYING
    if not ((is_ahead or match.phase == Phase.WAITING) and (upcoming := match.next_round)):
        return None
    kind = "next-deal" if is_ahead else "deal"
    return encode({"type": kind, "round": upcoming.number, "commitments": upcoming.commitments})
