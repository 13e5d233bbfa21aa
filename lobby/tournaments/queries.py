"""Questions about tournaments."""

from datetime import datetime, timedelta

from django.db.models import Count, F, Prefetch, Q, QuerySet

from accounts import guest_names
from accounts.models import User
from games.queries import TOLD_FOR
from lobby.tournaments.models import (
    UNFINISHED,
    BarredName,
    Entrant,
    Pairing,
    Side,
    Status,
    Tournament,
)

#: A tournament leaves the lobby when nothing has happened in it for so long, unless it lies ahead.
LISTED_FOR = timedelta(days=1)


def with_players(sides: QuerySet[Side]) -> QuerySet[Side]:
    return sides.prefetch_related(Prefetch("entrants", Entrant.objects.select_related("user")))


def side_of(player: User, tournament: Tournament) -> Side | None:
    return with_players(tournament.sides.filter(entrants__user=player)).first()


def inviting_side(tournament: Tournament, invitation: str) -> Side | None:
    """The half of a pair whose link this is, while it still waits for its other half."""
    if not (invitation.isascii() and invitation.isalnum()):
        return None
    side = with_players(tournament.sides.filter(invitation=invitation, out="")).first()
    return side if side and side.lacks_partner else None


def head_count(tournament: Tournament) -> int:
    """The entrants who have not gone out."""
    return tournament.entrants.filter(side__out="").count()


def has_odd_player(tournament: Tournament) -> bool:
    """Whether joining up those who are alone would leave one over."""
    sizes = tournament.sides.filter(out="").annotate(size=Count("entrants"))
    return sizes.filter(size__lt=tournament.side_size).count() % 2 == 1


def players_in(tournament: Tournament) -> QuerySet[User]:
    """Those who have not gone out."""
    return User.objects.filter(entrants__tournament=tournament, entrants__side__out="")


def bars_on(name: str) -> list[BarredName]:
    """Case, accents and punctuation make no other name of it."""

    def gist(text: str) -> str:
        return guest_names.likeness(text) or text

    return [barred for barred in BarredName.objects.all() if gist(barred.name) == gist(name)]


def undecided(tournament: Tournament) -> QuerySet[Pairing]:
    return tournament.pairings.filter(verdict="")


def playing_in(player: User) -> QuerySet[Tournament]:
    """The unfinished tournaments that may yet call this player to a table."""
    return Tournament.objects.filter(
        status__in=UNFINISHED, entrants__user=player, entrants__side__out=""
    )


def with_news(player: User, now: datetime) -> QuerySet[Entrant]:
    untold = player.entrants.filter(tournament__changed_at__gt=now - TOLD_FOR).exclude(news="")
    return untold.select_related("tournament", "side")


def own_tournaments(player: User) -> QuerySet[Tournament]:
    """Those that the player has entered or runs: unfinished ones first, and then the latest."""
    entered = Q(pk__in=player.entrants.values("tournament"))
    own = Tournament.objects.filter(entered | Q(organiser=player) | Q(deputy=player))
    return own.order_by(F("ended_at").desc(nulls_first=True), "-created_at")


def with_its_season(tournament: Tournament) -> QuerySet[Tournament]:
    """It and all the others of its season, in the order in which to lock them."""
    together = Q(season=tournament.season_id) if tournament.season_id else Q(pk=tournament.pk)
    return Tournament.objects.filter(together).order_by("number")


def upcoming(tournament: Tournament) -> Tournament | None:
    """The first after it in its season that is unfinished."""
    return _after(tournament).filter(status__in=UNFINISHED).first()


def successor(tournament: Tournament) -> Tournament | None:
    """Where its link leads once it is over."""
    return upcoming(tournament) or _after(tournament).last()


def _after(tournament: Tournament) -> QuerySet[Tournament]:
    later = with_its_season(tournament).filter(number__gt=tournament.number)
    return later if tournament.season_id else later.none()


def entrants_in(season_id: str) -> QuerySet[Entrant]:
    return Entrant.objects.filter(tournament__season=season_id)


def listed(now: datetime) -> QuerySet[Tournament]:
    """What the lobby shows everyone, the soonest first."""
    is_alive = Q(changed_at__gt=now - LISTED_FOR) | Q(starts_at__gt=now)
    shown = Tournament.objects.filter(is_alive, is_listed=True, status__in=UNFINISHED)
    return shown.order_by(F("starts_at").asc(nulls_first=True), "-created_at")


def final_ranks(player: User) -> QuerySet[Side]:
    """The player's side in each finished tournament, latest first, with the `field`'s size."""
    sides = Side.objects.filter(
        entrants__user=player, tournament__status=Status.FINISHED, final_rank__isnull=False
    )
    field = Count("tournament__sides__final_rank")
    return (
        sides.annotate(field=field).select_related("tournament").order_by("-tournament__ended_at")
    )
