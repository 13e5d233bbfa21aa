"""Questions about matches."""

from datetime import datetime, timedelta

from django.db.models import Prefetch, QuerySet

from accounts.models import User
from games.engine import Move, Record, RoundRecord
from games.models import Kind, Match, Phase, Seat

NO_SHOW_WINDOW = timedelta(minutes=10)
NO_SHOW_BAR = timedelta(minutes=2)


def with_players(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))


def live_match_of(player: User) -> Match | None:
    """The match against people that this player is in."""
    return Match.objects.filter(seats__user=player, seats__engaged=True).first()


def live_public_matches() -> QuerySet[Match]:
    return Match.objects.filter(kind=Kind.PUBLIC, ended_at=None)


def unfinished_practice(player: User | None) -> list[Match]:
    """The newest practice match of each game, if it is there to be continued."""
    if player is None:
        return []
    matches = Match.objects.filter(seats__user=player, kind=Kind.PRACTICE)
    newest: dict[str, Match] = {}
    for match in matches.filter(ended_at=None).order_by("-created_at")[:20]:
        newest.setdefault(match.game, match)
    return list(newest.values())


def lobby_barred_until(player: User, now: datetime) -> datetime | None:
    """A second no-show within ten minutes bars the lobby for two."""
    recent = player.seats.filter(no_show_at__gte=now - NO_SHOW_WINDOW - NO_SHOW_BAR)
    times = sorted(filter(None, recent.values_list("no_show_at", flat=True)))
    if len(times) < 2 or times[-1] - times[-2] > NO_SHOW_WINDOW:
        return None
    until = times[-1] + NO_SHOW_BAR
    return until if now < until else None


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
    return Record(match.game, match.length, rounds, forfeit)
