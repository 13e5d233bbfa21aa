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

#: Each listing sorts all the rest of the player's matches, so it takes many.
IDS_AT_A_TIME = 2000
#: A batch ends with the match that takes it past so many moves. The rest of a match counts too.
MOVES_AT_A_TIME, MOVES_A_MATCH = 4000, 25
#: Building models is most of the work, so they get only the fields that are written out.
_OF_A_MATCH = (
    "game",
    "length",
    "options",
    "kind",
    "rated",
    "voided",
    "phase",
    "position",
    "end_reason",
    "created_at",
    "ended_at",
)
_OF_A_SEAT = (
    "match",
    "index",
    "user",
    "level",
    "hidden_through",
    "outcome",
    "elo",
    "elo_change",
    "trophies_change",
    "no_show_at",
    "seed",
)

Order = Literal["created_at", "ended_at"]


class OwnMatch(NamedTuple):
    match: Match
    seat: Seat
    rounds: list[PastRound]


def next_batches(
    player: User, matches: QuerySet[Match], order: Order, after: Match | None
) -> list[list[str]]:
    """The ids of the next of `matches` that the player sat in, past `after`, for `read_batch`."""
    theirs = matches.filter(seats__user=player).order_by(order, "pk")
    if after:
        time = getattr(after, order)
        theirs = theirs.filter(Q(**{f"{order}__gt": time}) | Q(**{order: time}, pk__gt=after.pk))
    batches: list[list[str]] = []
    room = 0
    for match_id, version in theirs.values_list("pk", "version")[:IDS_AT_A_TIME]:
        if room <= 0:
            batches.append([])
            room = MOVES_AT_A_TIME
        batches[-1].append(match_id)
        room -= version + MOVES_A_MATCH
    return batches


def read_batch(player: User, ids: list[str]) -> list[OwnMatch]:
    """In the order given. No cursor is left open."""
    found = Match.objects.only(*_OF_A_MATCH).in_bulk(ids)
    matches = [found[match_id] for match_id in ids if match_id in found]
    _seat_players(matches)
    return list(_with_rounds(matches, player)) if matches else []


def _seat_players(matches: list[Match]) -> None:
    """As `with_players` does, in a third of the time."""
    by_id = {match.id: match for match in matches}
    seats = list(Seat.objects.filter(match__in=by_id).only(*_OF_A_SEAT).order_by("index"))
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
