"""Making matches."""

import logging
import random
from collections.abc import Mapping, Sequence
from datetime import datetime

from django.db import IntegrityError, transaction

from accounts.models import User
from games import timing
from games.engine import Rules
from games.models import Kind, Match, Seat
from games.services.dealing import lay_face_down
from ratings.settlement import current_ratings

logger = logging.getLogger(__name__)

DEFAULT_LEVEL = "medium"


class AlreadyPlayingError(Exception):
    """One of the people is in another live match against people."""


def start_match(
    rules: Rules,
    length: str,
    kind: Kind,
    people: Sequence[User | None],
    now: datetime,
    *,
    keep_order: bool = False,
    clocked: bool = True,
    level: str = DEFAULT_LEVEL,
    series_wins: Mapping[int | None, int] | None = None,
) -> Match:
    """Seat the people, at random or in order. Computers take each None, and any seats left over."""
    players: list[User | None] = [*people, *[None] * (rules.seats - len(people))]
    if kind != Kind.PRACTICE and not keep_order:
        random.SystemRandom().shuffle(players)
    all_accounts = all(player and not player.is_guest for player in players)
    match = Match(
        game=rules.key,
        options=dict(rules.options),
        kind=kind,
        rated=rules.can_be_rated and kind == Kind.PUBLIC and all_accounts,
        clocked=clocked,
        created_at=now,
        changed_at=now,
    )
    match.set_state(rules.start(length))
    match.length = match.state.length
    match.seat_list = [
        Seat(
            match=match,
            index=index,
            user=player,
            level="" if player else level,
            engaged=player is not None and kind != Kind.PRACTICE,
            absent_since=now if player else None,
            series_wins=series_wins.get(player.pk if player else None, 0) if series_wins else None,
        )
        for index, player in enumerate(players)
    ]
    if match.rated:
        _note_ratings(match)
    timing.start_wait(match, now)
    match.due_at = timing.next_due(match)
    try:
        with transaction.atomic():
            match.save(force_insert=True)
            Seat.objects.bulk_create(match.seat_list)
            lay_face_down(match)
    except IntegrityError as error:
        raise AlreadyPlayingError from error
    logger.info("match=%s started: %s %s", match.id, kind, rules.key)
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
