from datetime import timedelta
from functools import cache
from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from accounts.bans import ban_notice
from accounts.guests import current_player
from games.frames.topics import revision_at
from games.queries import seats_among_people
from lobby.queries import challenge_to, ended_challenge_of, invite_to, table_of
from lobby.waiting import Wait

DRAWN_WITHIN = timedelta(seconds=2)


def whereabouts(request: HttpRequest) -> dict[str, Any]:
    """What leads a player back to their match or table. Only a page that shows it pays for it."""

    @cache
    def find() -> dict[str, object]:
        # A request that failed before its session was read still gets an error page.
        player = current_player(request) if hasattr(request, "user") else None
        if player is None:
            return {}
        seats, now = seats_among_people(player), timezone.now()
        match = next((seat.match for seat in seats if seat.engaged), None)
        may_be_challenged = not (match or player.is_guest)
        waiting_seats = [seat for seat in seats if not seat.engaged]
        table = None if match else table_of(player, now)
        challenge = challenge_to(player, now) if may_be_challenged else None
        invite = invite_to(player, now) if may_be_challenged else None
        # A page asks one thing at a time, and what stands for a week can wait.
        if challenge and not challenge.clocked and invite and invite.table.clocked:
            challenge = None
        return {
            "is_guest": player.is_guest,
            "match": match,
            "table": table,
            "wait": Wait.of(player) if table and not table.is_private else None,
            "waiting_seats": waiting_seats,
            "turns": [seat.match for seat in waiting_seats if seat.is_awaited],
            "may_be_challenged": may_be_challenged,
            "challenge": challenge,
            "invite": invite,
            "ended_challenge": ended_challenge_of(player, now) if may_be_challenged else None,
            "ban": ban_notice(player, now),
        }

    # What changes from shortly before the page was made may be missing from it.
    return {"whereabouts": find, "drawn_at": revision_at(timezone.now() - DRAWN_WITHIN)}
