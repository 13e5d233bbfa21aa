"""A change reaches everyone whom it concerns, and costs little for the rest."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.blocks import block
from games.engine import GAMES
from games.frames import topics
from games.models import Ruling, Topic
from games.services import endings, uptime
from lobby.models import Booking, Queue
from lobby.services import asking, hosting, joining, sweeps
from lobby.services.joining import Setup
from lobby.tournaments.services import organising
from tests.support.accounts import visitor
from tests.support.friends import befriend
from tests.support.lobby import sweep_tables
from tests.support.matches import TEST_PROCESS, deal, keep_site_up, make_user, new_match
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db
SETUP = Setup(GAMES["duel"], "", 15)
HTMX = {"HX-Request": "true"}


@pytest.fixture
def changed_by(django_capture_on_commit_callbacks):
    def topics_changed(action, *arguments):
        Topic.objects.all().delete()
        with django_capture_on_commit_callbacks(execute=True):
            action(*arguments)
        return set(Topic.objects.values_list("name", flat=True))

    return topics_changed


def banner(player, page="/rules/duel/"):
    return visitor(player).get("/lobby/banner/", {"on": page}).text


def test_a_private_table_concerns_its_own_people_and_not_the_lobby(changed_by):
    host, friend, now = make_user(), make_user(), timezone.now()
    table = joining.open_private_table(host, SETUP, now, waits_for_host=True)
    concerned = {topics.of_table(table.pk), topics.of_player(host.pk), topics.of_player(friend.pk)}
    assert changed_by(joining.join_table, friend, table.pk, now) == concerned
    assert changed_by(hosting.unseat, host, table.pk, 1, friend.pk, now) == concerned
    assert "lobby" in changed_by(joining.find_match, friend, [Queue("duel")], now)


def test_a_block_that_ends_an_invite_concerns_whoever_was_asked(changed_by):
    host, friend, now = make_user(), make_user(), timezone.now()
    befriend(host, friend)
    asking.invite(host, joining.open_private_table(host, SETUP, now).pk, friend, now)
    assert topics.of_player(friend.pk) in changed_by(block, host, friend)


def test_a_tables_page_hears_when_someone_steps_away_and_when_they_are_back(changed_by):
    host, now = make_user(), timezone.now()
    topic = topics.of_table((table := joining.open_private_table(host, SETUP, now)).pk)
    gone = Booking.objects.get().present_until
    for seconds, is_told in ((-1, False), (1, True), (10, False)):
        assert (topic in changed_by(sweep_tables, gone + timedelta(0, seconds))) == is_told
    assert topic in changed_by(sweeps.note_visit, host, table.pk, gone + timedelta(0, 11))


def test_the_banner_of_a_match_goes_when_the_match_does(changed_by):
    match = deal(new_match(people=(people := [make_user(), make_user()])))
    changed = changed_by(endings.resign, match.id, people[0].pk, timezone.now())
    assert changed == {"lobby", *(topics.of_player(person.pk) for person in people)}


@pytest.mark.parametrize("ending", ["declined", "did not answer"])
def test_a_challenger_is_told_until_they_have_seen_it(changed_by, ending):
    ana, ben, now = make_user(), make_user("ben"), timezone.now()
    table, page = asking.challenge(ana, ben, SETUP, now), "/leaderboards/duel/?page=2&q=a"
    assert 'name="next" value="/leaderboards/duel/?page=2&amp;q=a"' in banner(ben, page)
    if ending == "declined":
        changed = changed_by(asking.decline, ben, table.pk)
    else:
        keep_site_up(later := now + timedelta(minutes=11))
        changed = changed_by(sweep_tables, later)
    assert {topics.of_player(ana.pk), topics.of_player(ben.pk)} <= changed
    assert f"ben {ending} your challenge" in banner(ana)
    assert visitor(ana).post(f"/tables/{table.pk}/seen/", {"next": page}).url == page
    assert "your challenge" not in banner(ana)


def correct(evening, player):
    pairing = evening.tournament.pairings.get(appearances__side__entrants__user=player)
    organising.set_result(evening.id, pairing.pk, Ruling.DRAW, (0, 0), evening.now)


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda evening, _: organising.cancel(evening.id, evening.now), "Friday was cancelled"),
        (lambda evening, _: organising.pause(evening.id, True, evening.now), "Friday is paused"),
        (correct, "has set a result in Friday"),
        (
            lambda evening, player: organising.remove(
                evening.id, player.entrants.get().pk, evening.now
            ),
            "has taken you out of Friday",
        ),
    ],
)
def test_an_entrant_on_another_page_is_told(changed_by, act, words):
    evening = Evening().start()
    evening.play_round()
    player = evening.players[0]
    assert topics.of_player(player.pk) in changed_by(act, evening, player)
    assert words in banner(player)
    visitor(player).get(evening.url)
    assert (words in banner(player)) == evening.tournament.is_paused


def test_the_partner_of_someone_who_is_removed_is_told_what_is_true_of_them():
    evening = Evening(8, "partners").start()
    removed, partner = evening.crosstable.rows[0].side.players
    organising.remove(evening.id, removed.entrants.get().pk, evening.now)
    assert "Your pair is out of Friday" in banner(partner)


def test_the_lobby_is_drawn_once_a_revision_yet_each_sees_only_their_tables(changed_by):
    host, shunned, other = make_user("hilda"), make_user(), make_user()
    block(host, shunned)
    new_match()
    changed_by(joining.find_match, host, [Queue("duel")], timezone.now())

    def lobby(player, **headers):
        with CaptureQueriesContext(connection) as queries:
            text = visitor(player).get("/lobby/", headers=HTMX | headers).text
        return text, any('"lobby_table"' in query["sql"] for query in queries)

    (own, drew), (hidden, drew_again), (open_, _) = map(lobby, (host, shunned, other))
    assert (drew, drew_again, lobby(other, accept_language="es")[1]) == (True, False, True)
    assert ("/leave/" in own, "/join/" in own, "/join/" in open_) == (True, False, True)
    assert ("hilda" in hidden, "Nobody is" in hidden, "One player" in open_) == (False, True, True)
    changed_by(joining.leave_table, host)
    assert "hilda" not in lobby(other)[0]


def test_a_costly_part_may_lag_but_its_readers_are_told_again(changed_by, monkeypatch):
    start, got = timezone.now(), []

    def read(revision, seconds):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(seconds=seconds))
        got.append(topics.shared("tournament.big", revision, lambda: revision, lag=4))

    told = [changed_by(read, *when) for when in ((1, 0), (2, 3), (2, 4), (2, 5))]
    assert (got, told) == ([1, 1, 2, 2], [set(), {"tournament.big"}, set(), set()])


def test_a_slow_page_costs_nobody_their_place_at_a_public_table():
    joining.find_match(make_user(), [Queue("duel")], timezone.now())
    gone = Booking.objects.get().present_until
    for seconds, is_kept in ((1, True), (7, False)):
        keep_site_up(now := gone + timedelta(seconds=seconds))
        uptime.note_slowness(TEST_PROCESS, gone)
        sweep_tables(now)
        assert Booking.objects.exists() == is_kept
