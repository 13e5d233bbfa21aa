"""Five quick forfeits in a day keep a pair from rated play for a day."""

import pytest
from django.utils import timezone

from games.engine import GAMES
from games.models import Kind, Match
from games.quick_forfeits import barred_opponents
from games.refusals import RefusedError
from games.services.rematches import wish_rematch
from lobby.models import Queue
from lobby.services import joining
from lobby.services.joining import Setup
from lobby.services.seating import LobbyError
from lobby.waiting import Company, openings
from tests.support.matches import make_user, seconds
from tests.support.moderation import resigned_match

pytestmark = pytest.mark.django_db

HOUR = 3600


@pytest.fixture
def pair():
    return make_user(), make_user()


def trade_wins(pair, hours_ago, **options):
    """They take turns to resign."""
    return [
        resigned_match(*pair[:: 1 if index % 2 else -1], ago=hours * HOUR, **options)
        for index, hours in enumerate(hours_ago)
    ]


@pytest.mark.parametrize(
    ("hours_ago", "options", "is_barred"),
    [
        ([4, 3, 2, 1], {}, False),
        ([4, 3, 2, 1, 0], {}, True),
        ([46, 40, 30, 25, 23], {}, True),
        ([47, 40, 30, 26, 25], {}, False),
        ([25, 3, 2, 1, 0], {}, False),
        ([4, 3, 2, 1, 0], {"lasting": 121}, False),
        ([4, 3, 2, 1, 0], {"kind": Kind.PRIVATE}, False),
    ],
)
def test_who_is_barred(pair, hours_ago, options, is_barred):
    trade_wins(pair, hours_ago, **options)
    for player, other in (pair, pair[::-1]):
        assert barred_opponents(player, timezone.now()) == ({other.pk} if is_barred else set())


def test_a_barred_pair_gets_no_rated_rematch(pair):
    *_, last = trade_wins(pair, [0] * 5)
    with pytest.raises(RefusedError, match="for a day"):
        wish_rematch(last.id, pair[0].pk, True, timezone.now())


def test_a_barred_pair_is_not_seated_at_a_rated_table_until_tomorrow(pair):
    trade_wins(pair, [0] * 5)
    (one, other), now = pair, timezone.now()
    table = joining.find_match(one, [Queue("draw", "quick")], now)
    assert Company.of(other, openings(now), now).openings == []
    with pytest.raises(LobbyError, match="for a day"):
        joining.join_table(other, table.pk, now)
    assert joining.find_match(other, [Queue("draw", "quick")], now) != table
    assert not Match.objects.filter(ended_at=None).exists()
    assert isinstance(joining.join_table(other, table.pk, now + seconds(24 * HOUR)), Match)


def test_a_barred_pair_may_still_play_unrated(pair):
    trade_wins(pair, [0] * 5)
    table = joining.open_private_table(pair[0], Setup(GAMES["duel"], "", 15), timezone.now())
    assert isinstance(joining.join_table(pair[1], table.pk, timezone.now()), Match)
