"""Finished matches to look back on."""

from django.utils import timezone

from games.models import Kind, SeatReview
from games.services.endings import resign
from tests.games.bots.positions import line_record
from tests.support.matches import make_user, new_match, play_record, reload, user_at
from tests.support.playouts import random_record

#: Seat 0 could score 20 with 4-4 in position 3, and plays 4-0.
BLUNDER = line_record(
    "all-fives",
    "6-6 4-4 4-0 2-1 3-2 2-0 1-1",
    "6-4 5-4 5-5 5-0 3-3 2-2 0-0",
    "6-6 6-4@left 4-0@left 5-0@left",
)


def played_out(game, seed=1, length="quick", **options):
    """A whole random match between people, and its record."""
    record = random_record(game, seed, length)
    people = [make_user() for _ in record.rounds[0].deal.hands]
    return play_record(new_match(game, people, length=length, **options), record), record


def blundered(player=None):
    """A practice match of `BLUNDER`, resigned after its four moves."""
    match = new_match("all-fives", player and [player], kind=Kind.PRACTICE)
    play_record(match, BLUNDER)
    resign(match.id, user_at(match, 0).pk, timezone.now())
    return reload(match)


def store_review(seat, review):
    now = timezone.now()
    fields = {"status": "done", "percent": 100, "asked_at": now, "alive_at": now}
    SeatReview.objects.create(seat=seat, result=review.to_json(), **fields)
