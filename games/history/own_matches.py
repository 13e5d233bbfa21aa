"""All of one player's matches, read a batch at a time, for their download and for the API."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from django.db import connection
from django.db.models import Q, QuerySet

from accounts.models import User
from games.engine.past import PastRound
from games.models import Match, Round, Seat, StoredMove

MATCHES_AT_A_TIME = 100
#: A batch ends with the match that takes it past this many.
MOVES_AT_A_TIME = 3000

Order = Literal["created_at", "ended_at"]


class OwnMatch(NamedTuple):
    match: Match
    seat: Seat
    rounds: list[PastRound]


def batch_of(
    player: User, matches: QuerySet[Match], order: Order, after: Match | None = None
) -> list[OwnMatch]:
    """Those of `matches` that the player sat in, from just past `after`. No cursor is left open."""
    theirs = matches.filter(seats__user=player).order_by(order, "pk")
    if after:
        time = getattr(after, order)
        theirs = theirs.filter(Q(**{f"{order}__gt": time}) | Q(**{order: time}, pk__gt=after.pk))
    ids, moves = [], 0
    for match_id, version in theirs.values_list("pk", "version")[:MATCHES_AT_A_TIME]:
        if moves < MOVES_AT_A_TIME:
            ids.append(match_id)
            moves += version
    if not ids:
        return []
    found = list(Match.objects.filter(pk__in=ids).order_by(order, "pk"))
    _seat_players(found)
    return list(_with_rounds(found, player))


def _seat_players(matches: list[Match]) -> None:
    """As `with_players` does, in a third of the time."""
    by_id = {match.id: match for match in matches}
    seats = list(Seat.objects.filter(match__in=by_id).order_by("index"))
    users = User.objects.in_bulk({seat.user_id for seat in seats if seat.user_id})
    for match in matches:
        match.seat_list = []
    for seat in seats:
        seat.match, seat.user = by_id[seat.match_id], users.get(seat.user_id)
        seat.match.seat_list.append(seat)


def _with_rounds(matches: list[Match], player: User) -> Iterator[OwnMatch]:
    ids = [match.id for match in matches]
    deals = defaultdict(list)
    dealt = Round.objects.filter(match__in=ids).exclude(dealt="").order_by("number")
    for match_id, number, tiles in dealt.values_list("match", "number", "dealt"):
        deals[match_id].append((number, tiles))
    moves = _moves_by_round(ids)
    for match in matches:
        # A guest's seat may have been given back since the matches were listed.
        if seat := match.seat_of(player.pk):
            rounds = [
                PastRound(number, seat.viewpoint(number), tiles, *moves.get((match.id, number), ()))
                for number, tiles in deals[match.id]
            ]
            yield OwnMatch(match, seat, rounds)


def _moves_by_round(ids: list[str]) -> dict[tuple[str, int], list[tuple[Any, ...]]]:
    """Each round's seats, moves and whether a computer made them, as three columns."""
    played = StoredMove.objects.filter(match__in=ids).order_by("match", "version")
    rows = played.values_list("match", "round", "seat", "text", "by_computer")
    with connection.cursor() as cursor:
        # Django would take longer to convert each row than the database does to find it.
        cursor.execute(*rows.query.sql_with_params())
        rounds = groupby(cursor.fetchall(), itemgetter(0, 1))
    return {key: list(zip(*moves, strict=True))[2:] for key, moves in rounds}
