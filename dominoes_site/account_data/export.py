"""Everything that the site holds about one player, as JSON. `docs/moderation.md` lists the keys."""

from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import F

from accounts.models import User
from dominoes_site.moderation.models import Action
from games.engine import positions, view_for
from games.engine.wire import view_to_json
from games.models import Match
from games.queries import record_of, with_players
from ratings.models import RatingChange

FORMAT = 1

_ACCOUNT = (
    "username",
    "email",
    "date_joined",
    "last_login",
    "wins",
    "losses",
    "is_staff",
    "banned_at",
    "banned_until",
    "ban_reason",
)
_RATING = ("game", "elo", "peak", "trophies", "wins", "losses", "draws")
_CHANGE = (
    "match_id",
    "kind",
    "outcome",
    "elo_change",
    "trophies_change",
    "elo_after",
    "trophies_after",
    "created_at",
)
_MATCH = ("id", "game", "length", "kind", "rated", "phase", "end_reason", "created_at", "ended_at")
_SEAT = ("outcome", "elo_change", "trophies_change", "no_show_at", "seed")


def export(player: User, now: datetime) -> dict[str, Any]:
    changes = RatingChange.objects.filter(rating__user=player).order_by("pk")
    matches = with_players(Match.objects.filter(seats__user=player).order_by("created_at"))
    emails = EmailAddress.objects.filter(user=player)
    reports = player.reports_made.order_by("pk")
    return {
        "format": FORMAT,
        "exported_at": now,
        "account": _pick(player, _ACCOUNT),
        "email_addresses": list(emails.values("email", "verified", "primary")),
        "ratings": list(player.ratings.order_by("game").values(*_RATING)),
        "rating_history": list(changes.values(*_CHANGE, game=F("rating__game"))),
        "matches": [_match(match, player) for match in matches.iterator(chunk_size=200)],
        "waiting_at": list(player.places.values("table_id", game=F("table__game"))),
        "blocks": list(player.blocks_made.values("created_at", player=F("blocked__username"))),
        "reports": list(
            reports.values(
                "match_id", "category", "text", "status", "created_at", about=F("accused__username")
            )
        ),
        "moderation": _moderation(player),
    }


def _moderation(player: User) -> list[dict[str, Any]]:
    """What was done to the account. Only a ban's reason is theirs: others may quote a report."""
    about_reports = (Action.Kind.UPHOLD, Action.Kind.DISMISS)
    return [
        _pick(action, ("kind", "created_at", "banned_until", "old_name", "new_name"))
        | {"reason": action.reason if action.kind == Action.Kind.BAN else None}
        for action in player.actions_received.exclude(kind__in=about_reports).order_by("pk")
    ]


def _match(match: Match, player: User) -> dict[str, Any]:
    seat = next(seat for seat in match.seat_list if seat.user_id == player.pk)
    return {
        **_pick(match, _MATCH),
        "players": [other.name for other in match.seat_list],
        "seat": seat.index,
        **_pick(seat, _SEAT),
        "rounds": _rounds(match, seat.index),
    }


def _rounds(match: Match, seat: int) -> list[dict[str, Any]]:
    """Built from the seat's views alone, like everything else that a player is given."""
    rounds = []
    for number, states in groupby(positions(record_of(match)), attrgetter("round")):
        if number:
            played = list(states)
            first, last = (view_to_json(view_for(played[i], seat)) for i in (0, -1))
            ending = {key: last[key] for key in ("events", "shown_hands", "scores")}
            rounds.append({"hand": first["hand"], **ending})
    return rounds


def _pick(row: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}
