"""A rematch takes over the page and the socket of the match before it."""

import random
import re
from collections import Counter

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine import GAMES
from games.models import Kind
from games.services.rematches import lead_on
from lobby.services import asking, joining
from tests.browser.table.arranging import Wiretap
from tests.browser.table_page import (
    PHONE,
    hand,
    open_table,
    part,
    play_turn,
    wait_until_touchable,
)
from tests.support.matches import make_guest, make_user, new_match, play_randomly, reload

STILL = {"reduced_motion": "reduce"}


def finish(match):
    return play_randomly(match, random.Random(0))


def after_a_match(pages_for, people, game="duel", **options):
    """A page for each person, at a match of theirs that has just ended."""
    match = finish(new_match(game, people, **{"kind": Kind.PRIVATE, "turn_seconds": 60} | options))
    pairs = zip(pages_for, people, strict=True)
    return [open_table(page_for(one, **PHONE, **STILL), match) for page_for, one in pairs], match


def agree(pages):
    for page in pages:
        part(page, "rematch").dispatch_event("click")
        if page is not pages[-1]:
            expect(part(page, "no-rematch")).to_have_text("Withdraw offer")


def arrive(pages, before):
    """Wait until every page shows its own tiles of the match after `before`, and return that."""
    for page in pages:
        expect(page).not_to_have_url(re.compile(before.id))
        expect(page.locator(".table")).to_have_attribute("data-phase", "playing")
    match = reload(reload(before).rematch)
    dealt = [sorted(map(str, tiles)) for tiles in match.state.hands]
    for page in pages:
        expect(page).to_have_url(match.get_absolute_url())
        assert sorted(hand(page)) in dealt
    return match


def rematch(pages, before):
    for page in pages:
        expect(part(page, "rematch")).to_be_visible()
    agree(pages)
    return arrive(pages, before)


def loads_of(page):
    """Collects each document and each match's socket that the page asks for from now on."""
    loads = []
    page.on("request", lambda sent: sent.is_navigation_request() and loads.append(sent.url))
    page.on("websocket", lambda socket: "/matches/" in socket.url and loads.append(socket.url))
    return loads


def listeners_of(page):
    tools, counts = page.context.new_cdp_session(page), Counter()
    for name in ("window", "document"):
        target = tools.send("Runtime.evaluate", {"expression": name})["result"]["objectId"]
        found = tools.send("DOMDebugger.getEventListeners", {"objectId": target})["listeners"]
        counts.update((name, listener["type"]) for listener in found)
    return counts


def test_one_page_and_one_socket_last_through_several_rematches(new_page):
    people = [make_user("ana"), make_user("ben")]
    pages, match = after_a_match([new_page] * 2, people, kind=Kind.PUBLIC, turn_seconds=15)
    ana, loads, played, listeners = pages[0], [loads_of(page) for page in pages], [], []
    part(ana, "follow").get_by_role("button").click()
    for _ in range(3):
        played.append(match)
        match = rematch(pages, match)
        expect(part(ana, "announcer").locator("p").first).to_have_text("The rematch is starting.")
        expect(part(ana, "board")).to_be_focused()
        expect(ana.locator("[data-laid], .move-list li, #to-match")).to_have_count(0)
        play_turn(ana if match.seat_on_turn.user == people[0] else pages[1])
        finish(match)
        for page in pages:
            expect(part(page, "deal-mark")).to_have_text("Deal verified")
        listeners.append(listeners_of(ana))

    assert loads == [[], []]
    assert listeners[0] == listeners[-1]
    assert not any(old.id in ana.locator("main").inner_html() for old in played)
    expect(ana.locator("meta[property='og:url']")).to_have_attribute("content", ana.url)
    expect(part(ana, "replay")).to_have_attribute("href", f"/matches/{match.id}/replay/")
    expect(part(ana, "follow")).to_have_text("You follow ben.")
    ana.keyboard.press("s")
    last, before = part(ana, "announcer").locator("p").all_inner_texts()[:-3:-1]
    assert last != before


def test_back_asks_first_and_then_leaves_and_a_reload_stays_in_the_rematch(new_page):
    people = [make_user(), make_guest()]
    pages = [new_page(one, **STILL) for one in people]
    match = new_match("draw", people, kind=Kind.PRIVATE, turn_seconds=60)
    one = pages[0]
    one.goto("/rules/draw/")
    for page in pages:
        open_table(page, match)
    finish(match)
    part(one, "say").click()
    match = rematch(pages, match)
    expect(one.locator("dialog[open]")).to_have_count(0)

    one.evaluate("history.back()")
    expect(part(one, "leave-dialog")).to_be_visible()
    expect(one).to_have_url(match.get_absolute_url())
    tiles = hand(one)
    one.reload()
    expect(one.locator(".table")).to_have_attribute("data-connection", "open")
    assert hand(one) == tiles

    finish(match)
    expect(part(one, "rematch")).to_be_visible()
    one.evaluate("history.back()")
    expect(one).to_have_url("/rules/draw/")
    one.go_forward()
    expect(one).to_have_url(match.get_absolute_url())


def test_a_socket_that_drops_before_it_switches_comes_back_to_the_rematch(new_page):
    wire = Wiretap(new_page)
    pages, match = after_a_match([wire, new_page], [make_user(), make_user()])
    wire.holding = "switch"
    pages[0].evaluate("window.isFirstDocument = true")
    agree(pages)
    expect(pages[0]).not_to_have_url(re.compile(match.id))
    wire.cut()
    wire.refusing = False
    finish(arrive(pages, match))
    expect(part(pages[0], "deal-mark")).to_have_text("Deal verified")
    assert pages[0].evaluate("window.isFirstDocument")


def test_a_double_tap_a_second_tab_and_a_spectator(new_page):
    pages, match = after_a_match([new_page] * 2, [make_user(), make_guest()])
    host, guest = pages
    match = finish(rematch(pages, match))
    tab, watcher = open_table(host.context.new_page(), match), open_table(new_page(), match)
    loads = [loads_of(page) for page in (host, guest, tab)]
    part(host, "rematch").click()
    expect(part(guest, "rematch")).to_have_text("Accept rematch")
    part(guest, "rematch").evaluate("(button) => { button.click(); button.click(); }")
    match = arrive([host, guest, tab], match)
    assert loads == [[], [], []]
    assert "no rematch" not in part(guest, "announcer").inner_text()
    part(watcher, "to-rematch").click()
    expect(watcher).to_have_url(match.get_absolute_url())
    finish(match)
    for page in (host, guest, tab):
        expect(part(page, "deal-mark")).to_have_text("Deal verified")


def test_a_press_shows_at_once_and_a_slow_second_one_withdraws_nothing(new_page):
    wire = Wiretap(new_page)
    (page, _), _ = after_a_match([wire, new_page], [make_user(), make_user()])
    wire.holding = "rematch"
    part(page, "rematch").click()
    expect(part(page, "rematch")).to_be_disabled()

    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    wire.server.send('{"type": "rematch", "want": true}')
    withdraw = page.get_by_role("button", name="Withdraw offer")
    withdraw.evaluate("(button) => button.getAnimations().map((each) => each.currentTime = 1000)")
    expect(withdraw).to_have_css("pointer-events", "none")
    assert withdraw.evaluate("(button) => button.getAnimations().length") == 1


@pytest.mark.parametrize(("game", "seats"), [("partners", 4), ("fives-and-threes", 2)])
def test_a_kept_table_is_drawn_as_a_new_page_draws_it(new_page, game, seats):
    pages, match = after_a_match([new_page] * seats, [make_user() for _ in range(seats)], game)
    page, loads = pages[-1], loads_of(pages[-1])
    rematch(pages, match)
    assert not loads

    def drawn():
        wait_until_touchable(page)
        parts = page.locator(".facts, .near, .tray, .board")
        return parts.evaluate_all("(all) => all.map((one) => one.outerHTML)")

    kept = drawn()
    page.reload()
    expect(page.locator(".table")).to_have_attribute("data-connection", "open")
    assert drawn() == kept


def test_another_game_from_the_tables_own_page_gets_a_page_of_its_own(new_page):
    people = [make_user(), make_user()]
    pages, match = after_a_match([new_page] * 2, people)
    following = new_match("mexican-train", people, kind=Kind.PRIVATE)
    lead_on(match.id, following, timezone.now())
    expect(pages[0].locator("h1")).to_have_text("Mexican Train")
    expect(pages[0]).to_have_url(following.get_absolute_url())


def test_a_challenge_shows_before_a_rematch_and_the_way_to_the_rematch_never_does(new_page):
    people = [make_user(), make_user()]
    pages, match = after_a_match([new_page] * 2, people)
    asking.challenge(
        make_user("cy"), people[0], joining.Setup(GAMES["duel"], "", 15), timezone.now()
    )
    banner = pages[0].locator("#banner")
    expect(banner).to_contain_text("cy challenges you")
    rematch(pages, match)
    expect(banner.locator("aside")).to_have_count(0)
