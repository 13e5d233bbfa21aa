"""All that the site holds about one player, as JSON. See `docs/reference/formats.md`."""

import pickle
import subprocess
import sys
from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import F

from accounts import recovery, second_factors
from accounts.models import Invitation, User
from accounts.outbox.models import Switches
from dominoes_site.account_data import writer
from dominoes_site.moderation.models import Action, Evidence
from games.engine.past import PastRound
from games.history.own_matches import next_batches, read_batch
from games.models import Match
from ratings.models import RatingChange

FORMAT = 1

_ACCOUNT = (
    "username",
    "email",
    "date_joined",
    "last_login",
    "cut_off_at",
    "wins",
    "losses",
    "is_staff",
    "is_bot",
    "banned_at",
    "banned_until",
    "ban_reason",
    "language",
    "browser_language",
    "picture",
    "colour",
    "hides_presence",
)
_FACTOR = ("type", "created_at", "last_used_at")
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
_TOURNAMENT = ("id", "name", "game", "round_count", "is_listed", "status", "created_at")
_ATTEMPT = ("shelf", "number", "moves", "wrong_moves", "help", "solved", "changed_at")
_EVIDENCE = ("choices", "agreed", "timed", "spread", "wins", "gain", "gain_from_opponent")
_SEAT = ("outcome", "elo_change", "trophies_change", "no_show_at", "seed", "hidden_through")


def gzipped_export(player: User, now: datetime) -> bytes:
    """The rounds can take seconds, so they go to a process that shares no GIL with sockets."""
    script = f"import sys; sys.path.insert(0, sys.argv[1]); import {writer.__name__} as w; w.main()"
    command = [sys.executable, "-P", "-c", script, str(Path(__file__).parents[2])]
    with TemporaryFile() as file:
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=file) as process:
            assert process.stdin
            rest = writer.to_text(_all_but_matches(player, now))
            for part in chain([rest], _matches(player), [None]):
                pickle.dump(part, process.stdin)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        file.seek(0)
        return file.read()


def _all_but_matches(player: User, now: datetime) -> dict[str, Any]:
    changes = RatingChange.objects.filter(rating__user=player).order_by("pk")
    emails = EmailAddress.objects.filter(user=player)
    invitation = Invitation.objects.filter(used_by=player)
    factors = second_factors.of(player).order_by("pk")
    evidence = Evidence.objects.filter(rating__user=player).order_by("rating__game")
    reports = player.reports_made.order_by("pk")
    return {
        "format": FORMAT,
        "exported_at": now,
        "account": _pick(player, _ACCOUNT),
        "email_addresses": list(emails.values("email", "verified", "primary")),
        "recovery_code_made_at": recovery.made_at(player),
        "second_factors": list(factors.values(*_FACTOR, name=F("data__name"))),
        "tokens": list(player.tokens.order_by("pk").values("name", "created_at", "last_used_at")),
        "invitation": invitation.values("note", "created_at").first(),
        "ratings": list(player.ratings.order_by("game").values(*_RATING)),
        "rating_history": list(changes.values(*_CHANGE, game=F("rating__game"))),
        "matches": [],
        "puzzles": list(player.attempts.order_by("changed_at").values(*_ATTEMPT)),
        "waiting_at": list(player.bookings.values("table_id", game=F("table__game"))),
        "invited_to": list(player.invites.values("table_id", "expires_at")),
        "tournaments_entered": list(
            player.entrants.values(
                "tournament_id",
                "entered_at",
                name=F("tournament__name"),
                out=F("side__out"),
                final_rank=F("side__final_rank"),
            )
        ),
        "tournaments_organised": list(
            player.tournaments_organised.order_by("created_at").values(*_TOURNAMENT)
        ),
        "follows": list(player.follows_made.values("created_at", player=F("followed__username"))),
        "followers": list(
            player.follows_received.values("created_at", player=F("follower__username"))
        ),
        "tournaments_as_deputy": list(
            player.tournaments_deputised.order_by("created_at").values(*_TOURNAMENT)
        ),
        "blocks": list(player.blocks_made.values("created_at", player=F("blocked__username"))),
        "reports": list(
            reports.values(
                "match_id", "category", "text", "status", "created_at", about=F("accused__username")
            )
        ),
        "notifications": _notifications(player),
        "moderation": _moderation(player),
        "fair_play": list(evidence.values(*_EVIDENCE, game=F("rating__game"))),
    }


def _notifications(player: User) -> dict[str, Any]:
    """Without endpoints or keys, which are a browser's secrets."""
    switches = Switches.objects.filter(user=player).first() or Switches()
    browsers = player.subscriptions.order_by("pk").values("service", "language", "subscribed_at")
    chosen = _pick(switches, ("muted", "alert_games", "alerted_at", "daily_mail", "mailed_at"))
    return chosen | {"browsers": list(browsers)}


def _moderation(player: User) -> list[dict[str, Any]]:
    """What was done to the account. Only a ban's reason is theirs: others may quote a report."""
    about_reports = (Action.Kind.UPHOLD, Action.Kind.DISMISS)
    return [
        _pick(action, ("kind", "created_at", "banned_until", "old_name", "new_name"))
        | {"reason": action.reason if action.kind == Action.Kind.BAN else None}
        for action in player.actions_received.exclude(kind__in=about_reports).order_by("pk")
    ]


def _matches(player: User) -> Iterator[tuple[dict[str, Any], str, list[PastRound]]]:
    after = None
    while batches := next_batches(player, Match.objects.all(), "created_at", after):
        for match, seat, rounds in chain.from_iterable(read_batch(player, ids) for ids in batches):
            facts = {
                **_pick(match, _MATCH),
                "players": [other.name for other in match.seat_list],
                "bots": [other.index for other in match.seat_list if other.is_bot],
                "seat": seat.index,
                **_pick(seat, _SEAT),
            }
            yield facts, match.position, rounds
            after = match


def _pick(row: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}
