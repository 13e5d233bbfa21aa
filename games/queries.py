"""Questions about matches."""

from datetime import datetime, timedelta

from django.db.models import F, Prefetch, Q, QuerySet

from accounts.models import User
from games.engine import Move, Record, RoundRecord
from games.models import EndReason, Kind, Match, Phase, Seat, SeatLink

NO_SHOW_WINDOW = timedelta(minutes=10)
NO_SHOW_BAR = timedelta(minutes=2)
ENDINGS_TOLD = 3
TOLD_FOR = timedelta(days=7)
#: `Match.waits_for_players`, as a filter of seats.
IN_WAITING_MATCH = Q(match__kind=Kind.PRIVATE, match__clocked=False)


def with_players(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))


def live_match_of(player: User) -> Match | None:
    """The match against people that this player is in."""
    return Match.objects.filter(seats__user=player, seats__engaged=True).first()


def live_public_matches() -> QuerySet[Match]:
    return Match.objects.filter(kind=Kind.PUBLIC, ended_at=None)


def seats_to_return_to(player: User) -> list[Seat]:
    """The player's seat in each live match: with people first, and the most pressing foremost."""
    seats = player.seats.filter(match__ended_at=None).select_related("match").order_by("-pk")
    return sorted(seats, key=_urgency)


def _urgency(seat: Seat) -> tuple[bool, ...]:
    match = seat.match
    return (True,) if match.is_practice else (False, not match.lapses_at, not seat.is_awaited)


def seats_among_people(player: User) -> list[Seat]:
    """In the match that engages the player and in any that wait, the longest wait first."""
    seats = player.seats.filter(Q(engaged=True) | IN_WAITING_MATCH, match__ended_at=None)
    return list(seats.select_related("match").order_by("match__wait_began_at"))


def waiting_turns(player: User) -> list[Seat]:
    """The seats at which a private match with no clock is waiting for this player."""
    return [seat for seat in seats_among_people(player) if not seat.engaged and seat.is_awaited]


def unseen_results(player: User) -> list[Seat]:
    """In such matches that have ended, until the player's page has shown them how."""
    seats = player.seats.filter(
        IN_WAITING_MATCH, match__ended_at__isnull=False, seen_version__lt=F("match__version")
    )
    return list(seats.select_related("match").order_by("-match__ended_at"))


def unseen_endings(player: User, now: datetime) -> list[Seat]:
    """Seats that the player lost by being away, and has not come back to look at."""
    missed = (EndReason.LEFT, EndReason.TIMEOUTS, EndReason.NO_SHOW)
    ended_it = Q(match__ended_by=F("index"), match__end_reason__in=missed)
    seats = player.seats.filter(
        ended_it | ~Q(level=""),
        ~IN_WAITING_MATCH,
        match__ended_at__gt=now - TOLD_FOR,
        absent_since__lt=F("match__ended_at"),
    )
    return list(seats.select_related("match").order_by("-pk")[:ENDINGS_TOLD])


def lobby_barred_until(player: User, now: datetime) -> datetime | None:
    """A second no-show within ten minutes bars the lobby for two."""
    recent = player.seats.filter(no_show_at__gte=now - NO_SHOW_WINDOW - NO_SHOW_BAR)
    times = sorted(filter(None, recent.values_list("no_show_at", flat=True)))
    if len(times) < 2 or times[-1] - times[-2] > NO_SHOW_WINDOW:
        return None
    until = times[-1] + NO_SHOW_BAR
    return until if now < until else None


def links_used_at(venue: str, now: datetime) -> QuerySet[SeatLink]:
    return SeatLink.objects.filter(venue=venue, used_at__gt=now - TOLD_FOR).select_related("owner")


def was_taken_back(player: User, venue: str) -> bool:
    """Whether this player came by a link, to a seat that its owner has since taken back."""
    latest = player.seat_links_used.filter(venue=venue).last()
    return latest is not None and latest.is_ended


def record_of(match: Match) -> Record:
    """The match as a record, which holds every secret."""
    moves: dict[int, list[Move]] = {}
    played = match.moves.filter(version__lte=match.version).order_by("version")
    for number, text in played.values_list("round", "text"):
        moves.setdefault(number, []).append(Move.parse(text))
    rounds = tuple(
        RoundRecord(match.rules.split(stored.dealt_tiles), tuple(moves.get(stored.number, ())))
        for stored in match.rounds.filter(number__lte=match.state.round).order_by("number")
    )
    forfeit = match.ended_by if match.phase == Phase.FINISHED else None
    return Record(match.game, match.length, rounds, forfeit, match.rules.options)
