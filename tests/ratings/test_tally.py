import random
from functools import partial

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.models import new_id
from ratings import tally
from ratings.models import Outcome, ScoreCount
from ratings.settlement import SideResult, settle
from ratings.tasks import sweep_tally
from tests.support.ladders import void
from tests.support.matches import make_user
from tests.support.races import race

pytestmark = pytest.mark.django_db


def win(winner, loser, game="duel"):
    match_id = new_id()
    settle(
        game,
        match_id,
        [SideResult([winner.pk], Outcome.WIN), SideResult([loser.pk], Outcome.LOSS)],
        timezone.now(),
    )
    return match_id


def rows():
    return sorted(ScoreCount.objects.values_list("column", "score", "players"))


def test_folding_leaves_one_row_a_score_and_none_for_a_score_that_nobody_has():
    ann, bob = make_user(), make_user()
    win(ann, bob)
    win(make_user(), make_user())
    void(win(ann, bob), timezone.now())
    sweep_tally()
    assert rows() == [("elo", 1184, 2), ("elo", 1216, 2), ("trophies", 0, 2), ("trophies", 30, 2)]


def test_the_tally_stays_true_through_results_voids_and_partial_folds(monkeypatch):
    monkeypatch.setattr(tally, "FOLDED_AT_ONCE", 7)
    rng, players, matches = random.Random(1), [make_user() for _ in range(6)], []
    for _ in range(60):
        matches.append(win(*rng.sample(players, 2), game=rng.choice(["duel", "draw"])))
        if rng.random() < 0.4:
            void(rng.choice(matches), timezone.now())
        if rng.random() < 0.3:
            tally.merge()
        assert tally.uncounted() == {}


@pytest.mark.django_db(transaction=True)
def test_two_folds_and_a_result_at_once_count_everyone_once():
    for _ in range(8):
        win(make_user(), make_user())
        race(tally.merge, tally.merge, partial(win, make_user(), make_user()))
        assert tally.uncounted() == {}


def test_a_wrong_count_is_reported_and_can_be_mended(capsys):
    win(make_user(), make_user())
    right = rows()
    ScoreCount.objects.filter(score=1216).delete()
    with pytest.raises(CommandError):
        call_command("check_ratings")
    assert "count of players with 1216 elo is off by -1" in capsys.readouterr().out
    call_command("check_ratings", "--recount")
    assert rows() == right
