"""Questions about tables."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from django.db.models import Count, F, Prefetch, Q, QuerySet, prefetch_related_objects

from accounts.blocks import kept_apart_from
from accounts.models import User
from games import rated_challenges
from games.models import Kind, Seat
from games.quick_forfeits import BAR_NOTICE, barred_opponents
from lobby.models import STANDS_FOR, Booking, Invite, Queue, Table
from ratings.models import Rating

#: For how long after anyone left a table with no clock the sweep looks at whether it may start.
STIRRED_FOR = timedelta(minutes=1)
LATELY = timedelta(hours=12)


def with_bookings(tables: QuerySet[Table]) -> QuerySet[Table]:
    return tables.prefetch_related(_bookings())


def fetch_bookings(table: Table) -> None:
    prefetch_related_objects([table], _bookings())


def _bookings() -> "Prefetch[str]":
    return Prefetch("bookings", Booking.objects.select_related("user"))


def tables_of(player: User) -> QuerySet[Table]:
    """Those at which this player is waiting: a public one first, and then the latest used."""
    return Table.objects.filter(bookings__user=player).order_by("is_private", "-used_at")


def table_of(player: User, now: datetime) -> Table | None:
    """The table that the player is likeliest to be waiting for."""
    return tables_of(player).filter(Q(is_private=False) | Q(used_at__gt=now - LATELY)).first()


def still_standing(now: datetime) -> Q:
    """Picks out the challenges that are not too old to answer."""
    with_a_clock = Q(created_at__gt=now - STANDS_FOR[True])
    return with_a_clock | Q(clocked=False, created_at__gt=now - STANDS_FOR[False])


def challenges(now: datetime) -> QuerySet[Table]:
    """Those that await an answer, from someone who is free to give one."""
    return Table.objects.filter(
        still_standing(now), status=Table.Status.OPEN, challenged__isnull=False
    ).exclude(challenged__in=Seat.objects.filter(engaged=True).values("user"))


def challenge_to(player: User, now: datetime) -> Table | None:
    """One with a clock comes first, since the others can wait."""
    waiting = challenges(now).filter(challenged=player).exclude(bookings__user=player)
    return with_bookings(waiting).order_by("-clocked", "created_at").first()


def ended_challenge_of(player: User, now: datetime) -> Table | None:
    """The maker of one with no clock may well be away for days."""
    is_news = Q(used_at__gt=now - LATELY) | Q(clocked=False, used_at__gt=now - STANDS_FOR[False])
    untold = player.ended_challenges.filter(is_news)
    return untold.select_related("challenged").order_by("used_at").first()


def why_not_rated(one: User, other: User, now: datetime) -> str:
    """What keeps these two from a rated challenge, if anything does."""
    if other.pk in barred_opponents(one, now):
        return str(BAR_NOTICE)
    left = rated_challenges.left_for([one.pk, other.pk], now)
    return "" if left else str(rated_challenges.LIMIT_NOTICE)


def invites(now: datetime) -> QuerySet[Invite]:
    """Those that stand, and whose sender is still at the table."""
    return Invite.objects.filter(expires_at__gt=now, table__bookings__user=F("sender"))


def invite_to(player: User, now: datetime) -> Invite | None:
    """The most pressing of those that the player could take up."""
    theirs = invites(now).filter(friend=player).select_related("table", "sender")
    for invite in theirs.order_by("-table__clocked", "expires_at"):
        fetch_bookings(table := invite.table)
        if table.free_seats and kept_apart_from(player).isdisjoint(table.sitters):
            return invite
    return None


def public_tables() -> QuerySet[Table]:
    return Table.objects.filter(status=Table.Status.OPEN, is_private=False)


def public_tables_of(player: User) -> QuerySet[Table]:
    """In the order in which the player sat down."""
    return public_tables().filter(bookings__user=player).order_by("bookings")


def nearest_tables(player: User, now: datetime) -> dict[Queue, Table]:
    """Where the player would sit in each queue: the fullest table, with the nearest rating."""
    may_sit = may_sit_with(player, now)
    others = with_bookings(public_tables().exclude(bookings__user=player).order_by("created_at"))
    tables = [one for one in others if one.sitters and may_sit(one.sitters, one.is_rated)]
    rating_of = ratings_of([player.pk, *(table.sitters[0] for table in tables)])

    def distance(table: Table) -> tuple[int, int]:
        own, hosts = (rating_of(one, table.game).elo for one in (player.pk, table.sitters[0]))
        return table.free_seats, abs(own - hosts)

    nearest: dict[Queue, Table] = {}
    for table in sorted(tables, key=distance):
        nearest.setdefault(table.queue, table)
    return nearest


def ratings_of(user_ids: Collection[int]) -> Callable[[int, str], Rating]:
    """Gives one of these people's rating in a game, unsaved if they have not played it yet."""
    stored = {(one.user_id, one.game): one for one in Rating.objects.filter(user__in=user_ids)}
    return lambda user_id, game: stored.get((user_id, game)) or Rating(game=game)


def may_sit_with(viewer: User | None, now: datetime) -> Callable[[Collection[int], bool], bool]:
    """A test of the people at a table, and of whether it is rated."""
    shunned = kept_apart_from(viewer) if viewer else set()
    barred = barred_opponents(viewer, now) if viewer else set()
    return lambda ids, is_rated: (
        shunned.isdisjoint(ids) and (not is_rated or barred.isdisjoint(ids))
    )


def gathered_tables(now: datetime) -> QuerySet[Table]:
    """Those that may start by themselves: several are on the site, or somebody has just left."""
    private = Booking.objects.filter(table__is_private=True).order_by()
    here = private.filter(present_until__gte=now, table__waits_for_host=False)
    gathered = here.values("table").annotate(people=Count("*")).filter(people__gt=1)
    stirred = private.filter(table__clocked=False, present_until__gte=now - STIRRED_FOR)
    either = Q(pk__in=gathered.values("table")) | Q(pk__in=stirred.values("table"))
    agreed = Booking.objects.filter(accepts_computers=True)
    return with_bookings(Table.objects.filter(either | Q(pk__in=agreed.values("table"))))


def playing_count() -> int:
    return Seat.objects.filter(engaged=True, match__kind=Kind.PUBLIC).count()
