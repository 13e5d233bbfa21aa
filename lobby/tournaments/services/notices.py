"""What is pushed to a tournament's players, if no page of theirs is open to call them."""

from datetime import datetime
from functools import partial

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.outbox.pushing import Kind, push
from games import timing
from games.models import Match
from lobby.tournaments.models import Entrant, Tournament


def call_to_round(tournament: Tournament, match: Match, now: datetime) -> None:
    def words() -> tuple[str, str]:
        title = _("Round %(round)d is starting") % {"round": tournament.round}
        return title, _("%(name)s: you have a minute to take your seat.") % {
            "name": tournament.name
        }

    tag, url, ttl = _tag(tournament), match.get_absolute_url(), timing.FIRST_ARRANGED_DEAL
    for player in User.objects.filter(seats__match=match, connections=None):
        push(player, Kind.TOURNAMENT, tag=tag, url=url, words=words, now=now, ttl=ttl)


def tell_of_ending(tournament: Tournament, now: datetime) -> None:
    """To those who were still in it."""
    away = tournament.entrants.filter(side__out="", user__connections=None)
    tag, url = _tag(tournament), reverse("tournaments:results", args=[tournament.pk])
    for entrant in away.exclude(user__subscriptions=None).select_related("user", "side"):
        words = partial(_ending, tournament, entrant)
        push(entrant.user, Kind.RESULT, tag=tag, url=url, words=words, now=now)


def _ending(tournament: Tournament, entrant: Entrant) -> tuple[str, str]:
    if tournament.is_cancelled:
        return tournament.name, _("The tournament was cancelled.")
    if rank := entrant.side.final_rank:
        return tournament.name, _("Your final rank is %(rank)s") % {"rank": rank}
    return tournament.name, _("The tournament is over.")


def _tag(tournament: Tournament) -> str:
    return f"tournament-{tournament.id}"
