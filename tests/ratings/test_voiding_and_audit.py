import random
from functools import partial
from itertools import permutations

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.models import new_id
from ratings import tally
from ratings.audit import find_drift
from ratings.models import Outcome, Rating, RatingChange
from ratings.settlement import SideResult, settle
from ratings.voiding import void_all
from tests.support.ladders import void
from tests.support.matches import make_user
from tests.support.races import race

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return make_user("ann")


@pytest.fixture
def bob():
    return make_user("bob")


def result(winner, loser, drawn=False, game="duel"):
    outcomes = (Outcome.DRAW, Outcome.DRAW) if drawn else (Outcome.WIN, Outcome.LOSS)
    match_id = new_id()
    settle(
        game, match_id, list(map(SideResult, ([winner.pk], [loser.pk]), outcomes)), timezone.now()
    )
    return match_id


def totals(user):
    fields = ("elo", "peak", "trophies", "wins", "losses", "draws", "user__wins", "user__losses")
    return Rating.objects.values_list(*fields).get(user=user, game="duel")


@pytest.mark.parametrize("drawn", [False, True])
def test_a_void_puts_everything_back_by_new_lines(ann, bob, drawn):
    result(bob, ann)
    before = totals(ann), totals(bob)
    match_id = result(ann, bob, drawn)
    history = list(RatingChange.objects.order_by("pk").values())

    reversals = void(match_id, timezone.now())

    assert (totals(ann), totals(bob)) == before
    assert list(RatingChange.objects.order_by("pk").values())[:4] == history
    assert [(line.kind, line.outcome, -line.elo_change) for line in reversals] == [
        ("void", line["outcome"], line["elo_change"]) for line in history[2:]
    ]
    assert void(match_id, timezone.now()) == []
    assert (totals(ann), totals(bob)) == before


def test_a_peak_that_stood_on_a_voided_win_comes_down(ann, bob):
    farmed = result(ann, bob)
    result(ann, make_user())
    assert totals(ann)[:2] == (1231, 1231)
    void(farmed, timezone.now())
    assert totals(ann)[:2] == (1215, 1215)


def test_trophies_lost_since_are_not_taken_twice(ann, bob):
    won = result(ann, bob)
    result(bob, ann)
    winners_line, _ = void(won, timezone.now())
    assert (winners_line.trophies_change, winners_line.trophies_after) == (-15, 0)


def test_voids_in_any_order_leave_what_the_standing_results_would_have_given(ann, bob):
    matches = [result(ann, bob), *(result(bob, ann) for _ in range(3))]
    for order in permutations(matches):
        with transaction.atomic():
            for done, match_id in enumerate(order, 1):
                void(match_id, timezone.now())
                won = matches[0] in order[done:]
                losses = len(order[done:]) - won
                assert totals(ann)[2] == max(30 * won - 15 * losses, 0)
                assert totals(bob)[2] == 30 * losses
            assert find_drift() == []
            transaction.set_rollback(True)


def void_by_subtracting(match_id):
    """As release 1.0.0 did, whose databases hold such lines."""
    for line in void(match_id, timezone.now()):
        given = line.rating.changes.get(match_id=match_id, kind="result").trophies_change
        excess = max(line.trophies_after - line.trophies_change - given, 0) - line.trophies_after
        RatingChange.objects.filter(pk=line.pk).update(
            trophies_change=F("trophies_change") + excess,
            trophies_after=F("trophies_after") + excess,
        )
        Rating.objects.filter(pk=line.rating_id).update(trophies=F("trophies") + excess)
    tally.recount()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("wins_since", [0, 1])
def test_trophies_that_old_voids_made_are_found_and_migrated_away(client, ann, bob, wins_since):
    matches = [result(ann, bob), *(result(bob, ann) for _ in range(3))]
    for match_id in matches:
        void_by_subtracting(match_id)
    later = [result(ann, bob) for _ in range(wins_since)]
    due = 30 * wins_since
    assert find_drift() == [
        f"ann in duel: the history ends on {due + 30} trophies, "
        f"but the results that stand give {due}"
    ]
    history = list(RatingChange.objects.order_by("pk").values())

    executor = MigrationExecutor(connection)
    correction = executor.loader.get_migration("ratings", "0004_correct_trophies")
    for _ in range(2):
        executor.recorder.record_unapplied("ratings", correction.name)
        before = executor.loader.project_state(("ratings", correction.name), at_end=False)
        executor.apply_migration(before, correction)

    assert (totals(ann)[2], find_drift()) == (due, [])
    assert list(RatingChange.objects.order_by("pk").values())[:-1] == history
    newest = client.get("/api/v1/players/ann/history/").json()["results"][0]
    assert (newest["kind"], newest["match"]) == ("correction", matches[-1])
    assert (newest["rating_change"], newest["trophies_change"], newest["trophies"]) == (0, -30, due)
    for match_id in [*later, result(ann, bob)]:
        void(match_id, timezone.now())
    assert (totals(ann)[2], find_drift()) == (0, [])


def test_any_mix_of_results_and_voids_leaves_no_drift():
    rng, players, played = random.Random(5), [make_user() for _ in range(3)], []
    for _ in range(40):
        game = rng.choice(["duel", "draw"])
        played.append(result(*rng.sample(players, 2), rng.random() < 0.2, game))
        if rng.random() < 0.4:
            void(rng.choice(played), timezone.now())
    assert RatingChange.objects.filter(kind="void").count() > 10
    assert find_drift() == []


@pytest.mark.django_db(transaction=True)
def test_voids_that_race_reverse_once(ann, bob):
    for match_id in [result(ann, bob) for _ in range(5)]:
        void_it = partial(void_all, [match_id], timezone.now())
        assert sorted(map(len, race(void_it, void_it))) == [0, 2]
    assert totals(ann) == totals(bob) == (1200, 1200, 0, 0, 0, 0, 0, 0)
    assert find_drift() == []


@pytest.mark.parametrize("field", ["elo", "peak", "trophies", "wins", "losses", "draws"])
def test_a_rating_that_drifts_is_named(ann, bob, field):
    result(ann, bob)
    right = getattr(ann.ratings.get(), field)
    ann.ratings.update(**{field: 77})
    tally.recount()
    assert find_drift() == [f"ann in duel: {field} is 77, but the history gives {right}"]


def test_drift_is_found_where_there_is_no_history(ann):
    Rating.objects.create(user=ann, game="draw", trophies=30)
    User.objects.update(losses=2)
    assert find_drift() == [
        "ann in draw: trophies is 30, but the history gives 0",
        "ann's account: losses is 2, but the history gives 0",
    ]


def test_a_damaged_history_is_found(ann, bob):
    match_id = result(ann, bob)
    winners_line, losers_line = void(match_id, timezone.now())
    losers_line.delete()
    winners_line.elo_change = -1
    winners_line.save()
    drift = "\n".join(find_drift())
    assert f"ann in duel: the void of match {match_id} does not reverse its result" in drift
    assert "ends on 1200 Elo and 0 trophies, but the history gives 1215 and 0" in drift
    assert f"match {match_id}: its void is not in the histories of both sides" in drift


def test_the_command_exits_1_on_drift(ann, bob, capsys):
    result(ann, bob)
    call_command("check_ratings")
    assert "agree" in capsys.readouterr().out
    bob.ratings.update(elo=1500)
    with pytest.raises(CommandError) as failure:
        call_command("check_ratings")
    assert failure.value.returncode == 1
    assert "bob in duel: elo is 1500" in capsys.readouterr().out
