import gzip
import json
import random
from itertools import count

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from dominoes_site.account_data.closing import close_account
from dominoes_site.account_data.export import gzipped_export
from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.base import page_of
from dominoes_site.moderation.fair_play import gathering, subjects
from dominoes_site.moderation.fair_play.comparing import AGREEMENT, SPREAD, Figure
from dominoes_site.moderation.models import Action, Evidence, JudgedSeat
from dominoes_site.moderation.tasks import sweep_fair_play
from dominoes_site.workers.queues import CHORES, create_app
from games.bots.choices import Choice, real_choices
from games.bots.loader import load_search
from games.bots.plays import distinct_moves
from games.engine import TIMEOUT, positions, view_for
from games.history import reviewing
from games.queries import record_of
from ratings.models import RatingChange
from tests.support.fair_play import EVEN_EXPERT, UNEVEN_MEDIUM, case_of, catch_up, play_scripted
from tests.support.matches import make_user, seconds
from tests.support.moderation import client_of, decision, make_report, resigned_match
from tests.support.playouts import random_record

pytestmark = [pytest.mark.slow, pytest.mark.django_db]

PAGE = "/admin/accounts/user/fair-play/"


@pytest.fixture(autouse=True)
def rng(_same_luck_each_run):
    """The same deals and seats even under `TEST_SEED`, since these tests are about statistics."""
    luck = random.SystemRandom()
    luck.seed(1)
    return luck


@pytest.fixture
def play(ann, bob, rng):
    return lambda game="duel": play_scripted(game, dict.fromkeys((ann, bob), UNEVEN_MEDIUM), rng)


def hasty_clock():
    """A sweep runs out of time in its first step."""
    start, ticks = timezone.now(), count()
    return lambda: start + next(ticks) * gathering.BUDGET


def test_a_scripted_expert_stands_out_from_medium_players(rng, desk, monkeypatch):
    monkeypatch.setattr(subjects, "SAMPLED_FROM", 3)
    cheat = make_user("cheat")
    scripts = {make_user(): UNEVEN_MEDIUM for _ in range(11)} | {cheat: EVEN_EXPERT}
    for _ in range(8):
        order = rng.sample(list(scripts), len(scripts))
        for table in (order[:4], order[4:8], order[8:]):
            play_scripted("partners", {user: scripts[user] for user in table}, rng)
    make_report(order[0], cheat)
    catch_up()

    agreement, spread, _gain = case_of(cheat).figures
    assert agreement.stands_out
    assert spread.stands_out
    assert agreement.percent > max(agreement.others)
    assert spread.percent < min(spread.others) / 4
    assert [case_of(user).marks for user in scripts if user != cheat] == [0] * 11
    page = desk.get(PAGE)
    assert page.context["tables"]["The top of Partners"][0].rating.user == cheat
    assertContains(page, f"<b>{agreement.percent}%</b> over {agreement.count} choices")
    assertContains(page, "Usual: {}% to {}%, among 11 others".format(*agreement.usual))
    assertContains(page, "Far above usual")
    assertContains(page, "Far below usual")
    assertContains(page, "Real players have not been measured")
    assert not User.objects.filter(banned_at__isnull=False).exists()
    assert not Action.objects.exclude(kind=Action.Kind.APPOINT).exists()


@pytest.mark.parametrize("game", ["duel", "draw", "all-fives", "partners"])
def test_a_choice_has_moves_that_differ_and_was_not_the_clocks(game):
    left_out = set()
    for seed in range(12):
        record = random_record(game, seed, timeout_rate=0.1)
        moves = iter(move for played in record.rounds for move in played.moves)
        wanted = []
        for position, state in enumerate(positions(record)):
            if state.turn is not None and (move := next(moves)) and state.turn == 0:
                view = view_for(state, 0)
                if move != TIMEOUT and len(distinct_moves(view)) > 1:
                    wanted.append(Choice(position, view, move))
                elif len(view.legal) > 1:
                    left_out.add("timeout" if move == TIMEOUT else "all alike")
        assert list(real_choices(record, 0)) == wanted
    assert left_out == {"timeout", "all alike"}


def test_a_stand_ins_moves_and_waits_over_an_outage_are_left_out(play, ann, monkeypatch):
    monkeypatch.setattr(gathering, "CHOICES_A_MATCH", None)
    match = play("draw")
    seat = match.seat_of(ann.pk)
    choices = [c for c in real_choices(record_of(match), seat.index) if c.view.events]
    stood_in, late, *_ = (match.moves.filter(version=c.position + 1) for c in choices)
    stood_in.update(by_computer=True)
    late.update(played_at=late.get().played_at + seconds(60))
    catch_up()
    judged = JudgedSeat.objects.get(seat=seat)
    assert judged.choices == len(list(real_choices(record_of(match), seat.index))) - 1
    assert len(judged.times) == len(choices) - 2


def test_gain_from_one_opponent_leaves_out_what_was_voided(ann, bob, desk):
    from_bob = [resigned_match(ann, bob, lasting=300) for _ in range(8)]
    others = [resigned_match(ann, make_user(), lasting=300) for _ in range(3)]
    resigned_match(bob, ann, lasting=300)
    catch_up()
    actions.void(from_bob.pop(), decision())
    assertContains(desk.get(page_of(ann)), "As of")
    catch_up()

    owed, rest = (sum(m.seat_of(ann.pk).elo_change for m in ms) for ms in (from_bob, others))
    page = desk.get(page_of(ann))
    assertContains(page, f"<b>{round(100 * owed / (owed + rest))}%</b> over 10 wins, from")
    assertContains(page, f'<a href="{page_of(bob)}">bob</a>')
    assertContains(page, "No usual range: too few other players have a figure (0)")
    assertContains(page, "Too few choices: 0 of the 50 needed")
    assertNotContains(page, "As of")


def test_only_the_suspect_side_of_a_range_is_marked():
    others = list(range(50, 61))
    assert Figure(AGREEMENT, 50, 55, others).usual == (51, 59)
    percents = (0, 46, 47, 63, 64)
    assert [p for p in percents if Figure(AGREEMENT, 50, p, others).stands_out] == [64]
    assert [p for p in percents if Figure(SPREAD, 50, p, others).stands_out] == [0, 46]
    assert not Figure(AGREEMENT, 50, 100, others[:9]).stands_out


def test_a_report_brings_evidence_about_someone_who_is_far_from_the_top(
    play, ann, bob, desk, monkeypatch
):
    monkeypatch.setattr(subjects, "TOP", 0)
    play()
    catch_up()
    assertNotContains(desk.get(page_of(bob)), "Same as the expert")
    report = make_report(ann, bob)
    assertContains(desk.get(page_of(report)), "Not worked out yet")
    catch_up()
    assert [evidence.rating.user for evidence in Evidence.objects.all()] == [bob]
    assertContains(desk.get(page_of(report)), "Too few wins")


def test_the_page_is_for_moderators_and_tells_none_that_they_were_reported(ann, moderator, desk):
    resigned_match(moderator, ann)
    make_report(ann, moderator)
    assertContains(desk.get(PAGE), "Reported players: nobody")
    assert client_of(ann).get(PAGE).status_code == 302
    actions.ban(moderator, None, decision())
    assert desk.get(PAGE).status_code == 403


def test_it_goes_a_step_at_a_time_from_the_reported_and_judges_nothing_twice(
    play, ann, bob, monkeypatch
):
    load_search()
    asked, ask = [], Choice.is_the_experts
    monkeypatch.setattr(Choice, "is_the_experts", lambda self: asked.append(self) or ask(self))
    play(), play()
    make_report(ann, bob)
    for done in (1, 2):
        gathering.sweep(hasty_clock())
        assert [judged.seat.user for judged in JudgedSeat.objects.all()] == [bob] * done
    catch_up()
    play()
    cache.clear()
    catch_up()
    assert JudgedSeat.objects.count() == 6
    assert len(asked) == sum(evidence.choices for evidence in Evidence.objects.all()) > 0


def test_only_the_latest_matches_are_judged(play, ann, monkeypatch):
    monkeypatch.setattr(gathering, "ENOUGH_CHOICES", 2)
    monkeypatch.setattr(gathering, "CHOICES_A_MATCH", 2)
    latest = max([play("draw"), play("draw")], key=lambda match: match.ended_at)
    catch_up()
    assert {(j.seat.match_id, j.choices) for j in JudgedSeat.objects.all()} == {(latest.id, 2)}


def test_it_gives_way_to_a_review(play):
    seat = play().seat_list[0]
    reviewing.ask(seat, timezone.now(), lambda seat_id: None)
    catch_up()
    assert not JudgedSeat.objects.exists()
    reviewing.run(seat.pk, timezone.now)
    catch_up()
    assert JudgedSeat.objects.count() == 2


def test_an_idle_site_is_only_checked_for_news(play):
    play()
    catch_up()
    with CaptureQueriesContext(connection) as queries:
        sweep_fair_play()
    assert len(queries) <= 3
    assert all(query["sql"].startswith(("SELECT MAX", "SELECT COUNT")) for query in queries)
    app = create_app(set_as_current=False)
    assert app.conf.beat_schedule["sweep fair play"]["task"] == sweep_fair_play.name
    assert app.amqp.router.route({}, sweep_fair_play.name)["queue"].name == CHORES


def test_a_match_that_cannot_be_judged_holds_up_no_other(play, ann, caplog):
    broken, sound = play(), play()
    broken.moves.update(text="pass")
    catch_up()
    assert f"match={broken.id} could not be judged" in caplog.text
    assert case_of(ann).evidence.choices == len(
        list(real_choices(record_of(sound), sound.seat_of(ann.pk).index))
    )


def test_a_rating_with_no_history_holds_up_no_other(play, ann, bob):
    play()
    RatingChange.objects.filter(rating__user=bob).delete()
    catch_up()
    assert Evidence.objects.get().rating.user == ann


def test_the_figures_are_in_the_download_and_end_with_the_account(play, ann, bob):
    play()
    make_report(bob, ann)
    catch_up()
    (figures,) = json.loads(gzip.decompress(gzipped_export(ann, timezone.now())))["fair_play"]
    assert (figures["game"], figures["choices"]) == ("duel", case_of(ann).evidence.choices)
    close_account(ann, timezone.now())
    cache.clear()
    catch_up()
    assert [judged.seat.user for judged in JudgedSeat.objects.all()] == [bob]
    assert [evidence.rating.user for evidence in Evidence.objects.all()] == [bob]


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "for people, unaided"), ("es", "para personas, sin ayuda"), ("pt-br", "sem ajuda")],
)
def test_the_rules_of_each_rated_game_say_so(client, language, words):
    for game in subjects.rated_games():
        assertContains(client.get(f"/rules/{game}/", {"lang": language}), words)
