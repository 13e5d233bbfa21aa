import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.models import Match
from games.services import endings
from lobby.models import Booking, Table
from tests.support.matches import deal, make_user, new_match

pytestmark = pytest.mark.django_db


def signed_in(user=None):
    client = Client()
    client.force_login(user or make_user())
    return client


def test_find_a_match_leads_to_a_waiting_page_and_then_both_to_the_match():
    first, second = signed_in(), signed_in()
    waiting = first.post("/lobby/find/", {"game": "duel", "length": "ignored"})
    assert b"Waiting for an opponent" in first.get(waiting.url).content
    found = second.post("/lobby/find/", {"game": "duel"})
    assert found.url == f"/matches/{Match.objects.get().id}/"
    assert first.get(waiting.url).url == found.url
    assert first.get(waiting.url, headers={"HX-Request": "true"})["HX-Redirect"] == found.url


def test_a_visitor_is_sent_to_sign_in_but_can_see_the_lobby(client):
    host = make_user("<b>host</b>")
    signed_in(host).post("/lobby/find/", {"game": "draw"})
    assert client.post("/lobby/find/", {"game": "draw"}).url.startswith("/accounts/login/")
    page = client.get("/lobby/").text
    assert "One player is waiting for Draw Dominoes" in page
    assert "&lt;b&gt;host&lt;/b&gt;" in page
    assert client.post(f"/tables/{Table.objects.get().id}/join/").url.startswith("/accounts/login/")


@pytest.mark.parametrize(
    "choices",
    [
        {},
        {"game": "chess"},
        {"game": ["duel", "chess"]},
        {"game": "draw", "length": "epic"},
        {"game": "duel\0"},
    ],
)
def test_bad_choices_get_a_clear_error(choices):
    response = signed_in().post("/lobby/find/", choices)
    assert (response.status_code, Table.objects.count()) == (400, 0)
    assert "Game:" in response.text or "Length:" in response.text


def test_every_page_leads_back_to_a_live_match():
    player = make_user()
    match = new_match(people=[player, make_user()])
    client = signed_in(player)
    for path in ("/", "/lobby/", "/rules/duel/", "/accounts/password/change/", "/nowhere/"):
        assert f'href="{match.get_absolute_url()}">Back to the match' in client.get(path).text


def test_the_lobby_lists_public_matches_alone(client):
    public, private = new_match(), new_match(kind="private")
    page = client.get("/lobby/").text
    assert (public.id in page, private.id in page) == (True, False)


@pytest.mark.parametrize("path", ["/", "/lobby/"])
def test_the_queries_do_not_grow_with_the_lobby(client, path):
    counts = []
    for game in ("duel", "draw", "all-fives", "mexican-train"):
        signed_in().post("/lobby/find/", {"game": game})
        new_match(game)
        with CaptureQueriesContext(connection) as queries:
            page = client.get(path).text
        counts.append(len(queries))
    assert counts[-1] <= counts[0]
    assert "4 players are waiting for a match" in page
    assert ("8 playing" in page) == (path == "/lobby/")


def test_a_link_preview_takes_no_seat_and_the_link_tells_the_tables_fate():
    host, friend = signed_in(), Client()
    link = host.post("/lobby/invite/", {"game": "duel", "clock": "off"}).url
    assert "Join as a guest" in Client().get(link).text
    assert Client().get(f"{link}join/").status_code == 405
    assert (Booking.objects.count(), User.objects.count()) == (1, 1)

    assert friend.post(f"{link}join/").url.startswith("/matches/")
    assert "This table is full" in Client().get(link).text
    match = deal(Match.objects.get())
    endings.resign(match.id, match.seat_list[0].user_id, timezone.now())
    assert "This match has finished" in Client().get(link).text

    link = host.post("/lobby/invite/", {"game": "duel"}).url
    friend.post(f"{link}leave/")
    assert "invites you" in friend.get(link).text
    host.post(f"{link}leave/")
    assert "This table was cancelled" in friend.get(link).text
    assert "This table was cancelled" in Client().post(f"{link}join/", follow=True).text
    assert User.objects.count() == 2


def test_finding_a_match_is_limited():
    client = signed_in()
    answers = (client.post("/lobby/find/", {"game": "duel"}) for _ in range(100))
    assert "Retry-After" in next(answer for answer in answers if answer.status_code == 429)
