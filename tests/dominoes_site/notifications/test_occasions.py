"""What is pushed to whoever is away, from its cause to the push service."""

from datetime import timedelta

import pytest

from dominoes_site.notifications.tasks import sweep_pushes
from games.models import Kind
from lobby.services import asking
from lobby.tournaments.models import Tournament
from lobby.tournaments.services import lifecycle
from tests.dominoes_site.notifications.sending import send, tell
from tests.games.bots.positions import line_record
from tests.support import matches
from tests.support.accounts import visitor
from tests.support.friends import befriend, open_a_page
from tests.support.lapsing import neglect
from tests.support.matches import make_guest, make_user
from tests.support.scene import START, Scene
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db


def challenge(player, clock="15"):
    form = {"game": "duel", "length": "quick", "clock": clock}
    return visitor(make_user("bob")).post(f"/players/{player.username}/challenge/", form).url


@pytest.mark.parametrize(("clock", "seconds"), [("15", 600), ("off", 7 * 24 * 3600)])
def test_a_challenge_leads_to_its_table_for_as_long_as_it_stands(service, clock, seconds):
    device = service.subscribe(visitor(ann := make_user(language="es")))
    table = challenge(ann, clock)
    send()
    [push], [headers] = device.inbox, device.requests
    assert (push["title"], push["url"]) == ("bob te desafía", table)
    assert push["body"].startswith("Duelo")
    assert (headers["Urgency"], seconds / 2 < int(headers["TTL"]) <= seconds) == ("high", True)


@pytest.mark.parametrize(("query", "pushes"), [("", 0), ("?hidden=true", 1)])
def test_a_challenge_is_pushed_unless_a_page_in_view_shows_it(service, monkeypatch, query, pushes):
    device = service.subscribe(browser := visitor(ann := make_user()))
    open_a_page(ann)
    monkeypatch.setattr(asking, "TIME_TO_SHOW", timedelta(minutes=1))
    challenge(ann)
    assert "bob challenges you" in browser.get(f"/lobby/banner/{query}").text
    send(after=75)
    assert len(device.inbox) == pushes


@pytest.mark.parametrize(("clock", "pushes"), [("15", 0), ("off", 1)])
def test_only_a_challenge_that_can_wait_is_pushed_during_a_match(service, clock, pushes):
    device = service.subscribe(browser := visitor(ann := make_user()))
    open_a_page(ann, matches.new_match(people=[ann, make_user()]))
    challenge(ann, clock)
    browser.get("/lobby/banner/")
    send(after=15)
    assert len(device.inbox) == pushes


def test_an_invite_is_pushed_once(service):
    device = service.subscribe(visitor(ann := make_user("ann")))
    befriend(ann, bob := make_user("bob"))
    table = visitor(bob).post("/lobby/invite/", {"game": "partners"}).url
    for _ in range(2):
        visitor(bob).post(f"{table}invite/ann/")
        send()
    assert [(push["title"], push["url"]) for push in device.inbox] == [
        ("bob invites you to play", table)
    ]


def test_a_tournament_tells_of_its_round_once_and_of_the_final_rank(service):
    evening = Evening([make_guest() for _ in range(4)], rounds=1)
    away, here = evening.players[:2]
    phone, laptop = (service.subscribe(visitor(player)) for player in (away, here))
    open_a_page(here)
    evening.start().tend()
    send(now=evening.now)
    evening.play_round()
    send(now=evening.now)
    call, result = phone.inbox
    assert (call["title"], phone.requests[0]["TTL"]) == ("Round 1 is starting", "60")
    assert call["url"] == evening.match(away).get_absolute_url()
    assert result["body"] == f"Your final rank is {evening.side(away).final_rank}"
    assert (result["title"], result["url"], result["tag"]) == (
        "Friday",
        f"{evening.url}results/",
        call["tag"],
    )
    assert not laptop.requests


def test_a_cancelled_tournament_says_so(service):
    evening = Evening()
    device = service.subscribe(visitor(evening.players[0]))
    lifecycle.cancel(evening.tournament, Tournament.Cancellation.ORGANISER, evening.now)
    send()
    assert [push["body"] for push in device.inbox] == ["The tournament was cancelled."]


def test_a_turn_is_pushed_once_and_then_the_result(service):
    ann, bob = make_user("ann"), make_user("bob")
    scene = Scene("draw", [ann, bob], kind=Kind.PRIVATE, clocked=False, keep_order=True)
    laptop, phone = service.subscribe(visitor(ann)), service.subscribe(visitor(bob))
    hands = "6-6 6-5 5-5 5-4 4-4 5-3 4-3", "6-1 6-2 3-3 2-0 3-2 2-2 0-0"
    matches.play_record(scene.match, line_record("draw", *hands, "6-6"), scene.now)
    scene.leave(1)
    for _ in range(3):
        scene.wait(40, step=20)
        send(now=scene.now)
    scene.resign(0)
    scene.wait(40, step=20)
    send(now=scene.now)
    about = {"body": "Draw Dominoes with ann", "tag": f"match-{scene.match.id}"}
    about |= {"url": scene.match.get_absolute_url(), "waiting": 0}
    titles = "It’s your turn", "You won your match"
    assert phone.inbox == [about | {"title": title} for title in titles]
    assert not laptop.requests


def test_the_warning_before_a_match_lapses_comes_once(service):
    scene = Scene(people=[make_guest(), make_guest()], kind=Kind.PRIVATE, clocked=False).deal()
    away, here = (service.subscribe(visitor(seat.user)) for seat in scene.match.seat_list)
    scene.leave(0)
    for days in (22, 24, 26):
        send(3600, neglect(START, days))
    [push] = away.inbox
    assert (push["title"], push["tag"]) == (
        "A match of yours is about to lapse",
        f"match-{scene.match.id}",
    )
    assert not here.requests


def test_a_push_counts_the_turns_that_wait(service):
    scene = Scene(kind=Kind.PRIVATE, clocked=False).deal()
    for seat in scene.match.seat_list:
        device = service.subscribe(visitor(seat.user))
        tell(seat.user)
        sweep_pushes()
        assert device.inbox[0]["waiting"] == (seat.index == scene.match.state.turn)
