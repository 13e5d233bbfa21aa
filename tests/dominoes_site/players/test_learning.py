import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from games.bots import Review
from games.models import Kind
from games.services.endings import resign
from tests.support.matches import deal, make_user, new_match, play_record
from tests.support.playouts import random_record
from tests.support.replays import blundered, store_review

pytestmark = pytest.mark.django_db


def practise(player, game, level):
    return new_match(game, [player], kind=Kind.PRACTICE, level=level)


def test_only_its_owner_sees_the_record_the_scores_and_the_accuracy(client):
    ann = make_user("Ann")
    duels = [
        play_record(practise(ann, "duel", "easy"), random_record("duel", seed)) for seed in range(4)
    ]
    wins = sum(match.state.winners == (0,) for match in duels)
    draw = play_record(practise(ann, "draw", "expert"), random_record("draw", 1))
    for match in (
        deal(practise(ann, "mexican-train", "medium")),
        practise(ann, "all-fives", "easy"),
    ):
        resign(match.id, ann.pk, timezone.now())
    practise(ann, "partners", "easy")
    for match, accuracy in ((duels[0], 100), (duels[1], None), (draw, 72.4)):
        store_review(match.seat_list[0], Review(0, (0.5,), (), accuracy, 0, 0))

    shown = [
        "Score {}–{}".format(*draw.state.scores),
        "Accuracy 72%",
        f"{wins} of 4",
        "from 100% on",
    ]
    for words in shown:
        assertNotContains(client.get("/players/Ann/"), words)
    client.force_login(ann)
    page = client.get("/players/Ann/")
    for words in shown:
        assertContains(page, words)
    assert {entry.key: tallies for entry, _, tallies in page.context["practice"]} == {
        "duel": [(wins, 4), (0, 0), (0, 0)],
        "draw": [(0, 0), (0, 0), (draw.state.winners == (0,), 1)],
        "mexican-train": [(0, 0), (0, 1), (0, 0)],
    }
    chart = page.context["accuracy"]["chart"]
    assert (chart.values, chart.grid[-1][0]) == ([100, 72], 100)
    ann.refresh_from_db()
    assert (ann.wins, ann.losses, ann.ratings.count()) == (0, 0, 0)


def test_a_match_with_no_review_offers_one(client):
    match = blundered(make_user("Ann"))
    client.force_login(match.seat_list[0].user)
    assertContains(client.get("/players/Ann/"), f"/matches/{match.id}/replay/#review")
