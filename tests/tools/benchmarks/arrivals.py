"""People who come to a small site one by one, and look for a match through the real services."""

import random
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction

from games.engine import GAMES
from games.models import Seat
from lobby import queries
from lobby.forms import FindForm
from lobby.services import joining
from tests.support.matches import make_user
from tests.support.scene import START

MEAN_GAP = timedelta(minutes=2)
PATIENCE = timedelta(minutes=3)
#: Of every hundred people, how many like each game best. These tastes are assumed, not measured.
FAVOURITES = {
    "duel": 20,
    "draw": 20,
    "all-fives": 20,
    "partners": 15,
    "mexican-train": 15,
    "block": 5,
    "fives-and-threes": 5,
}
LIKES_ANOTHER_GAME = 1 / 3
PREFERS_QUICK = 2 / 3
INSISTS_ON_LENGTH = 1 / 4


class Person(NamedTuple):
    comes_at: datetime
    #: The favourite first.
    games: list[str]
    best_length: str
    #: That same length, or "any".
    length: str


def draw_people(count, seed):
    rng, now, people = random.Random(seed), START, []
    for _ in range(count):
        now += MEAN_GAP * rng.expovariate(1)
        [best] = rng.choices(list(FAVOURITES), list(FAVOURITES.values()))
        others = [game for game in GAMES if game != best and rng.random() < LIKES_ANOTHER_GAME]
        length = "quick" if rng.random() < PREFERS_QUICK else "standard"
        insists = rng.random() < INSISTS_ON_LENGTH
        people.append(Person(now, [best, *others], length, length if insists else "any"))
    return people


def queues(games, length):
    form = FindForm({"game": games, "length": length})
    assert form.is_valid()
    return form.queues


def one_queue(person):
    """one game at one length, the only search of release 1.0.0"""
    return queues(person.games[:1], person.best_length)


def one_queue_after_a_look(person):
    """the same, but first reading the lobby for any table that they like and would fill"""
    liked = every_game(person)
    tables = queries.with_bookings(queries.public_tables().order_by("created_at"))
    filled = [table.queue for table in tables if table.queue in liked and table.free_seats == 1]
    return filled[:1] or one_queue(person)


def any_length(person):
    """one game, at any length unless they insist"""
    return queues(person.games[:1], person.length)


def every_game(person):
    """every game that they like, at any length unless they insist"""
    return queues(person.games, person.length)


WAYS = (one_queue, one_queue_after_a_look, any_length, every_game)


@transaction.atomic
def share_matched(people, way):
    """Each comes once, and leaves when their patience ends. Nothing is left in the database."""
    waiting = []
    for person in people:
        while waiting and waiting[0][0] <= person.comes_at:
            joining.leave_table(waiting.pop(0)[1])
        player = make_user()
        joining.find_match(player, way(person), person.comes_at)
        waiting.append((person.comes_at + PATIENCE, player))
    share = Seat.objects.exclude(user=None).count() / len(people)
    transaction.set_rollback(True)
    return share
