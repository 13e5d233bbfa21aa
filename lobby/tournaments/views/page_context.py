"""What a tournament's pages show."""

from datetime import datetime
from math import ceil
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from accounts import guest_names
from accounts.models import User
from games.frames import topics
from games.queries import live_match_of
from lobby.tournaments import planning, queries
from lobby.tournaments.crosstable import Crosstable
from lobby.tournaments.forms import RoundsForm
from lobby.tournaments.models import FEWEST_SIDES, Side, Tournament
from lobby.views.responses import is_htmx
from lobby.views.sharing import qr_code

#: A large field changes every second, and its board takes a good part of one to draw.
ENTRANTS_A_SECOND_OF_LAG = 64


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
    template: str, tournament: Tournament, number: int, lag: float, *, is_organiser: bool = False
) -> SafeString:
    """The standings and a round's tables, made once for all who read them in one language.

    A whole club asks for them at the same moment, and a large field takes long to draw.
    """

    def draw() -> str:
        crosstable = Crosstable(tournament)
        context = {
            "tournament": tournament,
            "crosstable": crosstable,
            "shown_round": number,
            "meetings": crosstable.rounds[number - 1] if number else [],
            "may_set_results": is_organiser and tournament.status != "cancelled",
            "has_scores": bool(tournament.rules.goals),
        }
        return render_to_string(f"tournaments/{template}.html", context)

    topic, variant = topics.of_tournament(tournament.pk), f"{template}:{number}:{is_organiser}"
    return mark_safe(topics.shared(topic, tournament.revision, draw, variant, lag))


def lag_of(request: HttpRequest, head_count: int) -> int:
    """A page that is opened shows the latest. One that is kept open may be a little behind."""
    return head_count // ENTRANTS_A_SECOND_OF_LAG if is_htmx(request) else 0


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
    if side.lacks_partner:
        page = request.build_absolute_uri(tournament.get_absolute_url())
        link = f"{page}?partner={side.invitation}"
        return context | {"partner_link": link, "partner_qr_code": qr_code(link)}
    own = side.appearances.filter(round=tournament.round).select_related("pairing").first()
    appearances = list(own.pairing.appearances.all()) if own else []
    coming: list[int] = next((table for table in tournament.lineup if side.pk in table), [])
    return context | {
        "partners": [one for one in side.players if one != player],
        "has_played": side.appearances.exists(),
        "appearance": own,
        "own_part": own and next((part for part in own.parts if part.entrant.user == player), None),
        "appearances": appearances,
        "opponent": next((one.names for one in appearances if one != own), ""),
        "holding_match": own and own.pairing.held_since and live_match_of(player),
        "has_next_bye": len(coming) == 1,
        "next_opponent": queries.with_players(
            Side.objects.filter(pk__in=set(coming) - {side.pk})
        ).first(),
    }


def organisers_part(tournament: Tournament) -> dict[str, Any]:
    odd_player = {
        "has_odd_player": tournament.has_rounds_to_come and queries.has_odd_player(tournament)
    }
    if not tournament.is_open:
        return odd_player
    sides = queries.head_count(tournament) // tournament.side_size
    return odd_player | {
        "rounds_form": RoundsForm(initial={"rounds": tournament.round_count}),
        "has_enough": sides >= FEWEST_SIDES,
        "suggested_rounds": planning.suggested_rounds(sides),
        "will_repeat": tournament.round_count > planning.rounds_without_repeats(sides),
    }
