"""`store.load` reads with its own SQL, and must give what the ORM would."""

import random

import pytest

from games import store
from games.models import Kind, Match
from tests.support.matches import deal, make_guest, new_match, play_randomly

pytestmark = pytest.mark.django_db


def fields(row, names=None):
    """Each value with its type and its text, since 1 equals True, and a time itself in any zone."""
    names = names or [field.attname for field in row._meta.concrete_fields]
    values = {name: vars(row)[name] for name in names}
    return {name: (type(value), value, str(value)) for name, value in values.items()}


def practice():
    return deal(new_match("mexican-train", [make_guest()], kind=Kind.PRACTICE, clocked=False))


def finished_with_a_rematch():
    match = play_randomly(new_match(), random.Random(1))
    Match.objects.filter(pk=match.pk).update(rematch=new_match(), ended_by=0, interrupted=True)
    match.seats.update(no_show_at=match.ended_at, series_wins=2, rematch_wish="wants", ready=True)
    return match


@pytest.mark.parametrize("make", [new_match, practice, finished_with_a_rematch])
def test_load_equals_the_orm_field_by_field_and_type_by_type(make):
    expected = Match.objects.get(pk=make().pk)

    loaded = store.load(expected.pk)

    assert fields(loaded) == fields(expected)
    for seat, expected_seat in zip(loaded.seat_list, expected.seats.order_by("index"), strict=True):
        assert fields(seat) == fields(expected_seat)
        if expected_seat.user:
            read = fields(expected_seat.user).keys() - seat.user.get_deferred_fields()
            assert read >= {"id", "username", "is_active", "is_guest"}
            assert fields(seat.user, read) == fields(expected_seat.user, read)
