"""Making matches."""

import logging
import random
from collections.abc import Sequence
from datetime import datetime
from typing import TypedDict, Unpack

from django.db import IntegrityError, transaction

from accounts.models import User
from games import rated_challenges, timing
from games.engine import Rules
from games.models import TURN_SECONDS, Kind, Match, Seat, SeatLink
from games.services.dealing import face_down, lay_face_down
from ratings.settlement import current_ratings

logger = logging.getLogger(__name__)

DEFAULT_LEVEL = "medium"


class AlreadyPlayingError(Exception):
    """One of the people is in another live match against people."""


#: Who takes a seat: a person, or a computer of that level.
Sitter = User | str


class Terms(TypedDict, total=False):
    keep_order: bool
    clocked: bool
    turn_seconds: int
    level: str
    host_id: int | None
    venue: str
    from_challenge: bool
    after: Match | None


def start_match(
    rules: Rules,
    length: str,
    kind: Kind,
    sitters: Sequence[Sitter],
    now: datetime,
    **terms: Unpack[Terms],
) -> Match:
    """Store the match that `draw_up` makes of these."""
    match = draw_up(rules, length, kind, sitters, now, **terms)
    if match.is_private or match.is_arranged:
        _note_links(match)
    try:
        with transaction.atomic():
            match.save(force_insert=True)
            Seat.objects.bulk_create(match.seat_list)
            face_down(match).save()
    except IntegrityError as error:
        raise AlreadyPlayingError from error
    log_start(match)
    return match


def log_start(match: Match) -> None:
    logger.info("match=%s started: %s %s", match.id, match.kind, match.game)


def draw_up(
    rules: Rules,
    length: str,
    kind: Kind,
    sitters: Sequence[Sitter],
    now: datetime,
    *,
    keep_order: bool = False,
    clocked: bool = True,
    turn_seconds: int = TURN_SECONDS[0],
    level: str = DEFAULT_LEVEL,
    host_id: int | None = None,
    venue: str = "",
    from_challenge: bool = False,
    after: Match | None = None,
) -> Match:
    """Seat them at random or in order, with computers of `level` in any seats left over.

    Nothing is stored. A match that comes `after` another carries on its count of wins.
    """
    lineup = [*sitters, *[level] * (rules.seats - len(sitters))]
    if kind != Kind.PRACTICE and not keep_order:
        random.SystemRandom().shuffle(lineup)
    players = [sitter if isinstance(sitter, User) else None for sitter in lineup]
    may_be_rated = all(player and not (player.is_guest or player.is_bot) for player in players)
    match = Match(
        game=rules.key,
        options=dict(rules.options),
        kind=kind,
        rated=rules.can_be_rated and kind == Kind.PUBLIC and may_be_rated,
        from_challenge=from_challenge,
        clocked=clocked,
        turn_seconds=turn_seconds,
        host_seat=next((at for at, one in enumerate(players) if one and one.pk == host_id), None),
        created_at=now,
        changed_at=now,
    )
    match.venue = venue or match.id
    match.set_state(rules.start(length))
    match.length = match.state.length
    match.seat_list = [
        Seat(
            match=match,
            index=index,
            user=player,
            level="" if player else str(lineup[index]),
            absent_since=now if player else None,
        )
        for index, player in enumerate(players)
    ]
    for seat in match.seat_list:
        seat.engaged = seat.engages
    if after:
        _carry_wins(after, match)
        for seat in match.people:
            before = after.seat_of(seat.user_id)
            seat.plays_only_moves = bool(before and before.plays_only_moves)
    if match.rated:
        _note_ratings(match)
    if from_challenge:
        left = rated_challenges.left_for([player.pk for player in players if player], now)
        match.uses_up_challenges = left == 1
    timing.start_wait(match, now)
    match.due_at = timing.next_wake(match)
    lay_face_down(match)
    return match


def start_practice(
    rules: Rules, length: str, player: User, now: datetime, *, level: str, clock: bool = True
) -> Match:
    clocked = clock and rules.practice_clock
    return start_match(rules, length, Kind.PRACTICE, [player], now, clocked=clocked, level=level)


def _note_ratings(match: Match) -> None:
    ratings = current_ratings(
        match.game, (seat.user_id for seat in match.seat_list if seat.user_id)
    )
    for seat in match.seat_list:
        assert seat.user_id is not None
        rating = ratings[seat.user_id]
        seat.elo, seat.trophies = rating.elo, rating.trophies
        seat.provisional = rating.is_provisional


def _note_links(match: Match) -> None:
    """The others may have been away when a link was used, and must be told all the same."""
    links = SeatLink.objects.filter(venue=match.venue, user__isnull=False, is_ended=False)
    for user_id in links.values_list("user", flat=True):
        if seat := match.seat_of(user_id):
            seat.link_uses = 1


def _carry_wins(last: Match, match: Match) -> None:
    """A person's wins follow them to any seat, and a computer's stay with its seat."""
    wins = last.wins_by_person
    # Playing the computers alone counts for nothing against one's friends.
    for seat in [] if match.is_practice else match.seat_list:
        if seat.user_id:
            seat.series_wins = wins.pop(seat.user_id, 0)
        else:
            before = (s for s in last.seat_list if s.index == seat.index and not s.user_id)
            seat.series_wins = 0 if last.is_practice else sum(s.wins_so_far for s in before)
    match.bystanders_wins = {str(user_id): count for user_id, count in wins.items()}
