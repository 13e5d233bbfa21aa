import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from ratings.models import Outcome, Rating
from ratings.settlement import SideResult, settle
from tests.support.matches import make_user

pytestmark = pytest.mark.django_db


def standing(user, game="duel"):
    user.refresh_from_db()
    rating = user.ratings.get(game=game)
    return rating.elo, rating.peak, rating.trophies, rating.played, user.wins, user.losses


def beat(winner, loser, match_id="m1"):
    settle(
        "duel",
        match_id,
        [SideResult([winner.pk], Outcome.WIN), SideResult([loser.pk], Outcome.LOSS)],
        timezone.now(),
    )


def test_each_player_moves_by_their_own_k_in_that_game_alone():
    veteran, newcomer = make_user(), make_user()
    Rating.objects.create(user=veteran, game="duel", trophies=100, wins=20)
    Rating.objects.create(user=veteran, game="draw", elo=1400, peak=1400)
    beat(newcomer, veteran)
    assert standing(newcomer) == (1216, 1216, 30, 1, 1, 0)
    assert standing(veteran) == (1192, 1200, 85, 21, 0, 1)
    assert standing(veteran, "draw")[:4] == (1400, 1400, 0, 0)


def test_a_draw_moves_elo_but_neither_trophies_nor_counters():
    strong, weak = make_user(), make_user()
    Rating.objects.create(user=strong, game="duel", elo=1600, peak=1600, trophies=60)
    settle(
        "duel", "m1", [SideResult([one.pk], Outcome.DRAW) for one in (strong, weak)], timezone.now()
    )
    assert standing(strong) == (1587, 1600, 60, 1, 0, 0)
    assert standing(weak) == (1213, 1213, 0, 1, 0, 0)


def test_a_match_cannot_be_settled_twice():
    winner, loser = make_user(), make_user()
    beat(winner, loser)
    with pytest.raises(IntegrityError), transaction.atomic():
        beat(winner, loser)
    assert standing(winner) == (1216, 1216, 30, 1, 1, 0)
