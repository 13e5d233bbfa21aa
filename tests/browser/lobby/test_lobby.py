import re
from functools import partial

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Match
from lobby.models import Booking, Queue
from lobby.services import joining
from lobby.waiting import SHORT_WAIT
from tests.browser.accounts import sign_up
from tests.browser.audit import audit_everywhere
from tests.browser.lobby.company import A_MATCH, ON_A_PHONE
from tests.support.matches import make_user, new_match, seconds
from tests.support.programs import wait_until

HIDE = """Object.defineProperty(document, "hidden", { get: () => !window.shown });"""


@pytest.fixture(autouse=True)
def _empty_lobby(site):
    for booking in Booking.objects.all():
        joining.leave_table(booking.user)


@pytest.fixture
def new_page(new_page):
    return partial(new_page, **ON_A_PHONE)


def find(page, game):
    page.goto("/lobby/")
    page.get_by_role("checkbox", name="Duel").uncheck()
    page.get_by_role("checkbox", name=game).check()
    page.get_by_role("button", name="Find a Match").click()
    expect(page.get_by_role("heading", name="Waiting for")).to_be_visible()


def test_the_lobby_updates_live_and_a_public_table_can_be_joined(new_page):
    watcher, host = new_page(make_user()), new_page(make_user("hilda"))
    watcher.goto("/lobby/")
    expect(watcher.get_by_text("Nobody is waiting")).to_be_visible()
    find(host, "All Fives")
    expect(watcher.get_by_role("heading", name="One player is waiting for All")).to_be_visible()
    host.get_by_role("button", name="Cancel").click()
    expect(watcher.get_by_text("Nobody is waiting")).to_be_visible()

    find(host, "All Fives")
    watcher.get_by_role("button", name="Join hilda").click()
    expect(host).to_have_url(A_MATCH)
    expect(watcher).to_have_url(host.url)
    expect(host.locator(".held")).to_have_count(7)


def test_a_background_tab_is_taken_to_its_match_but_is_ready_only_once_seen(new_page):
    host, other = new_page(player := make_user()), new_page(make_user())
    host.add_init_script(HIDE)
    find(host, "Duel")
    host.goto("/rules/duel/")
    other.goto("/lobby/")
    other.get_by_role("button", name="Find a Match").click()
    expect(host).to_have_url(A_MATCH)
    expect(host.locator(".table")).to_have_attribute("data-connection", "open")
    seats = Match.objects.get(seats__user=player).seats
    wait_until(seats.filter(ready=True).exists, "the visible page's ready")
    assert not seats.get(user=player).ready
    host.evaluate("window.shown = true; document.dispatchEvent(new Event('visibilitychange'))")
    expect(host.locator(".held")).to_have_count(7)


def test_someone_practising_while_they_wait_is_called_over(new_page):
    host = new_page(player := make_user())
    find(host, "Draw Dominoes")
    host.get_by_role("button", name="Practise while you wait").click()
    expect(host.locator(".held")).to_have_count(7)
    expect(host.get_by_role("complementary", name="Your table")).to_contain_text("Draw Dominoes")
    match = joining.find_match(make_user(), [Queue("draw", "quick")], timezone.now())
    assert match.seat_of(player.pk)
    expect(host).to_have_url(re.compile(match.id))


def test_a_visitors_choice_survives_signing_up(new_page):
    page = new_page()
    page.goto("/lobby/")
    page.get_by_role("checkbox", name="Mexican Train").check()
    page.get_by_label("Long").check()
    page.evaluate("localStorage.clear()")
    page.get_by_role("button", name="Find a Match").click()
    sign_up(page, "vera", page.url.replace("/login/", "/signup/"))
    expect(page.get_by_role("checkbox", name="Mexican Train")).to_be_checked()
    expect(page.get_by_role("checkbox", name="Duel")).to_be_checked()
    expect(page.get_by_label("Long")).to_be_checked()


def test_the_lobbys_pages_pass_their_audits(new_page):
    host, visitor = new_page(make_user("a-name-of-thirty-characters-ok")), new_page()
    new_match("all-fives", clocked=False)
    find(host, "Mexican Train")
    audit_everywhere(host)
    visitor.goto("/lobby/")
    audit_everywhere(visitor)
    visitor.get_by_role("link", name="Choose a game").click()
    visitor.get_by_role("button", name="Play with friends").click()
    link = visitor.get_by_label("Link to this table").input_value()
    audit_everywhere(visitor)
    host.goto(link)
    audit_everywhere(host)


def test_home_says_who_is_waiting_and_one_tap_takes_them_from_a_puzzle(new_page):
    home, host = new_page(make_user()), new_page(make_user())
    home.goto("/")
    find(host, "All Fives")
    host.goto("/puzzles/easy/1/")
    expect(home.get_by_text("One player is waiting for All Fives")).to_be_visible()
    audit_everywhere(home)
    home.get_by_role("button", name="Join All Fives").click()
    expect(host).to_have_url(A_MATCH)
    expect(host.locator(".held")).to_have_count(7)


def test_an_offer_comes_by_itself_after_a_short_wait(new_page):
    page, now = new_page(player := make_user()), timezone.now()
    joining.find_match(make_user("olga"), [Queue("block", "quick")], now)
    table = joining.find_match(player, [Queue("duel")], now - SHORT_WAIT + seconds(3))
    page.goto(table.get_absolute_url())
    page.get_by_role("button", name="Join Block").click()
    expect(page).to_have_url(A_MATCH)
