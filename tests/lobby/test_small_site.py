"""The simulation behind the manual's figures counts what it says that it does."""

import pytest

from tests.support.matches import seconds
from tests.support.scene import START
from tests.tools.benchmarks.arrivals import WAYS, Person, share_matched

pytestmark = pytest.mark.django_db


def test_each_way_of_looking_meets_the_people_that_it_should():
    people = [
        Person(START + seconds(60 * minute), games, length, "any")
        for minute, games, length in (
            # Only their lengths differ.
            (0, ["draw"], "quick"),
            (1, ["draw"], "standard"),
            # They share only a second choice.
            (10, ["duel", "block"], "quick"),
            (11, ["draw", "block"], "quick"),
            # The second likes the first one's favourite.
            (20, ["duel"], "quick"),
            (21, ["draw", "duel"], "quick"),
            # The first has just gone.
            (30, ["duel"], "quick"),
            (33, ["duel"], "quick"),
        )
    ]
    assert [share_matched(people, way) for way in WAYS] == [0, 0.5, 0.25, 0.75]
