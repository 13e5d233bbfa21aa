import random
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from ratings import trophies
from ratings.ladders import COLUMNS, Ladder, Measure, elo_ranks
from ratings.models import Rating
from ratings.voiding import void_all
from tests.support.ladders import ban, beat, close, rated
from tests.support.matches import make_user

pytestmark = pytest.mark.django_db


def ladder(measure=Measure.RATING, now=None):
    return Ladder("duel", measure, now or timezone.now())


def listed(rows):
    return [(row.rank, row.rating.user.username) for row in rows]


def test_ties_share_a_rank_and_the_next_is_skipped():
    for name, elo in (("dee", 1100), ("bo", 1250), ("ann", 1300), ("cy", 1250)):
        rated(name, elo=elo)
    assert listed(ladder()[:]) == [(1, "ann"), (2, "bo"), (2, "cy"), (4, "dee")]


@pytest.mark.parametrize("measure", Measure)
def test_every_slice_rank_and_position_agrees_with_a_plain_sort(measure):
    rng, now = random.Random(5), timezone.now()
    for number in range(50):
        user = make_user(f"p{number}")
        for game in ("duel", "draw"):
            scores = {"elo": rng.randrange(1195, 1205), "trophies": 15 * rng.randrange(4)}
            rated(user=user, game=game, wins=0, draws=rng.choice([0, 1, 1, 1]), **scores)
        if number % 5 == 0:
            rng.choice([ban, close])(user)

    def score(rating):
        return getattr(rating, COLUMNS[measure])

    ratings = Rating.objects.filter(game="duel").select_related("user")
    ratings = [rating for rating in ratings if rating.played and rating.user.may_play(now)]
    ratings.sort(key=lambda rating: (-score(rating), rating.user_id))
    expected = [
        (1 + sum(score(r) > score(own) for r in ratings), own.user.username) for own in ratings
    ]

    board = ladder(measure)
    assert len(board) == len(expected) > 20
    for index, rating in enumerate(ratings):
        assert listed(board[index : index + 7]) == expected[index : index + 7]
        row = board.row_of(rating.user)
        assert (row.rank, board.position_of(row)) == (expected[index][0], index)
        if measure == Measure.RATING:
            assert elo_ranks([rating], now) == {"duel": row.rank}


def test_a_timed_ban_ends_by_itself():
    until = timezone.now() + timedelta(days=1)
    top = rated("top", elo=1400)
    rated("next")
    ban(top, until)
    during = ladder(now=until - timedelta(seconds=1))
    assert listed(during[:]) == [(1, "next")]
    assert during.row_of(top) is None
    assert during.search("top", 5) == []
    assert listed(ladder(now=until)[:]) == [(1, "top"), (2, "next")]


def test_voiding_an_only_match_takes_both_off():
    match = beat(make_user(), make_user())
    assert len(ladder()) == 2
    void_all([match.id], timezone.now())
    assert ladder()[:] == []


def test_search_finds_part_of_a_name_in_any_case_with_true_ranks():
    for name, elo in (("Zed", 1400), ("JoAnna", 1300), ("a_n", 1250), ("Anne", 1200)):
        rated(name, elo=elo)
    assert listed(ladder().search("aNN", 10)) == [(2, "JoAnna"), (4, "Anne")]
    assert listed(ladder().search("a_n", 10)) == [(3, "a_n")]
    assert listed(ladder().search("an", 10)) == [(4, "Anne")]
    assert ladder().search("%", 10) == []


def test_a_crowded_search_still_holds_the_exact_name():
    for number in range(6):
        rated(f"al{number}")
    rated("Al", elo=900)
    rows = listed(ladder().search("al", 3))
    assert len(rows) == 3
    assert rows[-1] == (7, "Al")


def test_a_score_that_changes_mid_request_still_gets_a_rank():
    users = [rated(elo=elo) for elo in (1300, 1200, 1100)]
    board = ladder()
    assert len(board) == 3
    users[2].ratings.update(elo=1250)
    assert board.row_of(users[2]).rank == 2


def test_a_name_with_a_nul_is_nobody():
    make_user("Ann")
    assert User.named("aNN").get().username == "Ann"
    assert not User.named("ann\0").exists()


@pytest.mark.parametrize(
    ("count", "tier", "missing"), [(0, "bronze", 150), (149, "bronze", 1), (150, "silver", 300)]
)
def test_the_distance_to_the_next_tier(count, tier, missing):
    promotion = trophies.promotion(count)
    assert (promotion.tier.key, promotion.missing) == (tier, missing)


def test_the_top_tier_has_no_next():
    assert trophies.promotion(2000) is None
