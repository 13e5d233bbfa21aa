from datetime import timedelta
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils import timezone

from accounts.guests import current_player
from lobby.tournaments import queries
from lobby.tournaments.models import Entrant, Pairing, Tournament

#: A tournament that is further off than this, or has been still for longer, needs no notice.
NEAR = timedelta(hours=2)


class OwnTournament(NamedTuple):
    tournament: Tournament
    is_near: bool
    #: The player's pairing, if its match can't start yet.
    held_at: Pairing | None


def own_tournament(request: HttpRequest) -> dict[str, Any]:
    """The one that is likeliest to call the player next. Only a page that asks pays for it."""

    @cache
    def find() -> OwnTournament | None:
        player = current_player(request) if hasattr(request, "user") else None
        entered = list(queries.playing_in(player).order_by("-changed_at")) if player else []
        if not entered:
            return None
        held = Pairing.objects.filter(
            tournament__in=entered,
            held_since__isnull=False,
            appearances__participations__entrant__user=player,
        ).first()
        if held:
            return OwnTournament(held.tournament, True, held)
        near = next(filter(_is_near, entered), None)
        return OwnTournament(near or entered[0], near is not None, None)

    @cache
    def news() -> Entrant | None:
        player = current_player(request) if hasattr(request, "user") else None
        return queries.with_news(player, timezone.now()).first() if player else None

    return {"own_tournament": find, "tournament_news": news}


def _is_near(tournament: Tournament) -> bool:
    return abs((tournament.next_round_at or tournament.changed_at) - timezone.now()) < NEAR
