"""Each computer's name and emblem."""

import itertools
import random

import pytest
from django.utils import timezone

from games.catalogue.birds import birds_for
from games.catalogue.entry import LEVEL_NAMES
from games.engine import GAMES
from games.frames.snapshots import snapshot
from games.models import Kind
from games.services.endings import resign
from games.services.rematches import wish_rematch
from tests.support.matches import deal, make_user, new_match, play_randomly, reload

FOUR = GAMES["draw"].with_options({"seats": 4})


def test_no_two_at_a_table_are_alike():
    for levels in itertools.product(LEVEL_NAMES, repeat=7):
        assert len(set(birds_for(levels))) == 7


def pictures(match):
    players = snapshot(reload(match), None, timezone.now())["players"]
    return [player["emblem"]["picture"] for player in players]


@pytest.mark.django_db
def test_a_stand_in_takes_no_bird_and_moves_none():
    ann, bob = make_user(picture="cat", colour="red"), make_user(picture="sun", colour="red")
    match = deal(
        new_match(FOUR, [ann, "medium", bob, "expert"], kind=Kind.PRIVATE, keep_order=True)
    )
    assert pictures(match) == ["cat", "toucan", "sun", "owl"]
    resign(match.id, ann.pk, timezone.now())
    assert reload(match).seat_list[0].is_computer
    assert pictures(match) == ["cat", "toucan", "sun", "owl"]


@pytest.mark.django_db
def test_a_rematch_has_the_same_birds():
    people = [make_user(), make_user()]
    match = new_match(FOUR, [*people, "easy", "easy"], kind=Kind.PRIVATE)
    match = play_randomly(match, random.Random(1))
    for person in people:
        wish_rematch(match.id, person.pk, True, timezone.now())
    assert pictures(reload(match).rematch) == pictures(match)
