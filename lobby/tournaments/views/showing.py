"""What a tournament's pages show."""

from datetime import datetime
from math import ceil
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from accounts import guest_names
from accounts.models import User
from games.queries import live_match_of
from lobby.tournaments import planning, queries
from lobby.tournaments.crosstable import Crosstable
from lobby.tournaments.forms import RoundsForm
from lobby.tournaments.models import FEWEST_SIDES, Appearance, Side, Tournament
from lobby.views.sharing import qr_code

#: A player's name can change without the tournament's revision.
BOARD_KEPT_SECONDS = 10


def progress(request: HttpRequest, tournament: Tournament, now: datetime) -> dict[str, Any]:
    link, due = request.build_absolute_uri(tournament.get_absolute_url()), tournament.next_round_at
    return {
        "tournament": tournament,
        "link": link,
        "qr_code": qr_code(link),
        "head_count": queries.head_count(tournament),
        "tables_in_play": queries.undecided(tournament).count(),
        "seconds_to_round": due and max(0, ceil((due - now).total_seconds())),
        "duration": lambda: planning.likely_duration(
            tournament.rules, tournament.length, tournament.turn_seconds, tournament.round_count
        ),
    }


def board(
    template: str, tournament: Tournament, number: int, *, is_organiser: bool = False
) -> SafeString:
    """The standings and a round's tables, made once for all who read them in one language.

    A whole club asks for them at the same moment, and a large field takes long to draw.
    """
    key = f"tournament:{tournament.pk}:{template}:{number}:{is_organiser}:{get_language()}"
    kept: tuple[int | None, str] = cache.get(key, (None, ""))
    revision, html = kept
    if revision != tournament.revision:
        crosstable = Crosstable(tournament)
        context = {
            "tournament": tournament,
            "crosstable": crosstable,
            "shown_round": number,
            "meetings": crosstable.rounds[number - 1] if number else [],
            "may_set_results": is_organiser and tournament.status != "cancelled",
            "has_scores": bool(tournament.rules.goals),
        }
        html = render_to_string(f"tournaments/{template}.html", context)
        cache.set(key, (tournament.revision, html), BOARD_KEPT_SECONDS)
    return mark_safe(html)


def own_part(request: HttpRequest, tournament: Tournament, player: User | None) -> dict[str, Any]:
    side = queries.side_of(player, tournament) if player else None
    inviting = queries.inviting_side(tournament, request.GET.get("partner", ""))
    context: dict[str, Any] = {
        "side": side,
        "inviting": None if inviting == side else inviting,
        "longest_name": guest_names.MAX_LENGTH,
    }
    if not (player and side):
        return context
    if len(side.players) < tournament.side_size:
        page = request.build_absolute_uri(tournament.get_absolute_url())
        link = f"{page}?partner={side.invitation}"
        return context | {"partner_link": link, "partner_qr_code": qr_code(link)}
    own = side.appearances.filter(round=tournament.round).select_related("pairing").first()
    coming: list[int] = next((table for table in tournament.lineup if side.pk in table), [])
    return context | {
        "partner": next((one for one in side.players if one != player), None),
        "has_played": side.appearances.exists(),
        "appearance": own,
        "opponent": own and _opponent_in(own),
        "holding_match": own and own.pairing.held_since and live_match_of(player),
        "has_next_bye": len(coming) == 1,
        "next_opponent": queries.with_players(
            Side.objects.filter(pk__in=set(coming) - {side.pk})
        ).first(),
    }


def organisers_part(tournament: Tournament) -> dict[str, Any]:
    if not tournament.is_open:
        return {}
    sides = queries.head_count(tournament) // tournament.side_size
    return {
        "rounds_form": RoundsForm(initial={"rounds": tournament.round_count}),
        "has_enough": sides >= FEWEST_SIDES,
        "suggested_rounds": planning.suggested_rounds(sides),
        "will_repeat": tournament.round_count > planning.rounds_without_repeats(sides),
    }


def _opponent_in(own: Appearance) -> Side | None:
    others = Side.objects.filter(appearances__pairing=own.pairing).exclude(pk=own.side_id)
    return queries.with_players(others).first()
