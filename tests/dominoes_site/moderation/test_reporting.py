from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connection
from django.db.models.signals import pre_save
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts.models import Block, User
from dominoes_site.moderation.models import Report
from games.engine import GAMES
from lobby.models import Queue
from lobby.queries import tables_of
from lobby.services import joining
from lobby.services.joining import Setup
from tests.support.matches import make_guest, make_user, new_match
from tests.support.moderation import client_of

REPORT, BLOCK = "/players/bob/report/", "/players/bob/block/"


@pytest.fixture
def page(ann, bob):
    return client_of(ann)


def test_a_report_is_stored_once_with_its_match(page, ann, bob):
    match = new_match(people=[ann, bob])
    for _ in range(2):
        sent = page.post(f"{REPORT}?match={match.id}", {"category": "stalling", "text": "a\r\nb"})
    assert sent.url == "/players/bob/"
    stored = Report.objects.values_list("reporter", "accused", "match", "category", "text").get()
    assert stored == (ann.pk, bob.pk, match.id, "stalling", "a\nb")
    assert not Block.objects.exists()


def test_a_banned_player_can_block_but_not_report_until_the_ban_ends(page, ann):
    banned = User.objects.filter(pk=ann.pk)
    banned.update(banned_at=timezone.now())
    assert "Send report" not in page.get(REPORT).text
    assertContains(page.post(REPORT, {"category": "cheating"}), "while you are", status_code=403)
    page.post(REPORT, {"blocked": "1"})
    assert (Report.objects.count(), Block.objects.count()) == (0, 1)
    banned.update(banned_until=timezone.now())
    page.post(REPORT, {"category": "cheating"})
    assert Report.objects.count() == 1


def test_a_report_can_block_too(page, ann, bob):
    page.post(REPORT, {"category": "cheating", "block": "on"})
    assert ann.blocks_made.get().blocked == bob
    assertContains(page.get(REPORT), "You have blocked this player")


@pytest.mark.parametrize(
    ("data", "error"),
    [
        ({"text": "</textarea><b>kept"}, "&lt;/textarea&gt;&lt;b&gt;kept"),
        ({"category": "other"}, "Please say what happened"),
        ({"category": "other", "text": "x" * 2001}, "at most 2000"),
        ({"category": "other", "text": "a\0"}, "Null characters"),
    ],
)
def test_a_bad_report_comes_back_with_its_text(page, data, error):
    assertContains(page.post(REPORT, data), error)
    assert not Report.objects.exists()


def test_only_another_account_in_a_match_of_theirs_can_be_reported(page, client):
    make_user("gone", is_active=False)
    for name in ("nobody", "gone", "a%00", make_guest().username):
        assert page.get(f"/players/{name}/report/").status_code == 404
    for match_id in ("unknown", "%00", new_match().id):
        assert page.get(f"{REPORT}?match={match_id}").status_code == 404
    assert page.get("/players/ANN/report/").status_code == 403
    assert client.post(REPORT, {"category": "cheating"}).url.startswith("/accounts/login/")


def test_the_eleventh_report_in_an_hour_is_refused(page):
    answers = [page.post(REPORT, {"category": "other", "text": n}) for n in range(11)]
    assertContains(answers[-1], "this one was not sent", status_code=429)
    assertContains(answers[-1], "10</textarea>", status_code=429)
    assert 3500 < int(answers[-1]["Retry-After"]) <= 3600
    assert page.post(REPORT, {"category": "other", "text": 9}).status_code == 302
    assert Report.objects.count() == 10


@pytest.mark.django_db(transaction=True)
def test_two_presses_that_race_file_one_report(ann, bob):
    both_ready = Barrier(2)

    def wait_for_the_other(**signal):
        with suppress(BrokenBarrierError):
            both_ready.wait(0.5)

    def press(page):
        with closing(connection):
            return page.post(REPORT, {"category": "cheating"}).status_code

    pages = [client_of(ann), client_of(ann)]
    pre_save.connect(wait_for_the_other, Report)
    with ThreadPoolExecutor() as pool:
        statuses = list(pool.map(press, pages))
    pre_save.disconnect(wait_for_the_other, Report)
    assert (statuses, Report.objects.count()) == ([302, 302], 1)


@pytest.mark.parametrize("blocked", [1, 0])
def test_just_blocking_or_unblocking_keeps_what_was_typed(page, blocked):
    answer = page.post(REPORT, {"category": "stalling", "text": "<b>typed", "blocked": blocked})
    assert (Block.objects.count(), Report.objects.count()) == (blocked, 0)
    assertContains(answer, "&lt;b&gt;typed</textarea>")
    assertContains(answer, "has not been sent")
    assert answer.context["form"]["category"].value() == "stalling"
    assert "</form>" not in answer.text.partition("<textarea")[2].partition('name="blocked"')[0]


def test_blocking_and_unblocking(page):
    for _ in range(2):
        assert page.post(BLOCK, {"blocked": "1", "next": "/settings/"}).url == "/settings/"
    assertContains(page.get("/settings/"), f'action="{BLOCK}"', count=1)
    assert page.post(BLOCK, {"blocked": "maybe"}).status_code == 400
    assert page.get(BLOCK, {"blocked": "0"}).url == "/players/bob/"
    assert Block.objects.count() == 1
    assert page.post(BLOCK, {"blocked": "0", "next": "//example.com/"}).url == "/players/bob/"
    assert not Block.objects.exists()


@pytest.mark.parametrize(
    ("private", "host", "stays"),
    [(False, "ann", "bob"), (False, "bob", "bob"), (True, "ann", "ann"), (True, "bob", "bob")],
)
def test_a_block_parts_two_who_wait_at_one_table(page, ann, bob, private, host, stays):
    now, (first, second) = timezone.now(), (ann, bob) if host == "ann" else (bob, ann)
    if private:
        table = joining.open_private_table(first, Setup(GAMES["mexican-train"], "quick", 15), now)
    else:
        table = joining.find_match(first, [Queue("mexican-train", "quick")], now)
    joining.join_table(second, table.id, now)
    page.post(BLOCK, {"blocked": "1"})
    assert [player.username for player in (ann, bob) if table in tables_of(player)] == [stays]
