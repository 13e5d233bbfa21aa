"""A second tap, a second tab, a page left in the background, and a site restored from a backup."""

import re

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from dominoes_site.moderation import actions
from games.models import Kind, Match, StoredMove
from games.services.endings import resign
from tests.browser.accounts import sign_up
from tests.browser.table.arranging import Wiretap, has_a_choice, is_between_rounds, practice_at
from tests.browser.table_page import PHONE, hand, open_table, part, play_turn, version
from tests.support.matches import deal, make_guest, make_user, new_match, reload
from tests.support.moderation import client_of, decision, resigned_match
from tests.support.programs import wait_until

SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
#: Notes, for each change to the table, which of these controls a tap would reach at that moment.
NOTE_REACHABLE = """(selector) => {
  window.reachable = [];
  new MutationObserver(() => {
    const shown = [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
    if (shown.length === 0) return;
    reachable.push(shown.filter((one) => {
      const { x, y, width, height } = one.getBoundingClientRect();
      return one.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).length);
  }).observe(document.querySelector(".table"), { attributeFilter: ["data-version"] });
}"""


def eventually(page, condition, what):
    wait_until(lambda: page.wait_for_timeout(1) or condition(), what, seconds=20)


def test_tiles_that_are_dealt_under_a_finger_take_no_tap(new_page):
    page, _ = practice_at(new_page, "draw", is_between_rounds, reduced_motion="reduce", **PHONE)
    part(page, "continue").wait_for()
    page.evaluate(NOTE_REACHABLE, ".held")
    part(page, "continue").tap()
    assert page.wait_for_function("() => reachable.length && reachable").json_value()[0] == 0
    play_turn(page)


def test_the_buttons_of_an_ending_take_no_tap_as_they_appear(new_page):
    page, match = practice_at(new_page, "duel", has_a_choice, **PHONE)
    page.evaluate(NOTE_REACHABLE, ".summary-actions :is(a, button)")
    resign(match.id, match.seat_list[0].user_id, timezone.now())
    assert page.wait_for_function("() => reachable.length && reachable").json_value()[0] == 0
    page.get_by_role("button", name="Play again").tap()
    page.wait_for_url(lambda url: match.id not in url)


def test_a_form_is_sent_once_however_often_it_is_pressed(new_page):
    link = client_of(make_user()).post("/lobby/invite/", {"game": "duel"}).url
    page = new_page()
    page.goto(link)
    # The last listener stands in for a slow link: nothing is sent, and the page stays.
    refused = page.evaluate("""() => {
      const refused = [];
      addEventListener("submit", (event) => {
        refused.push(event.defaultPrevented);
        event.preventDefault();
      });
      for (const _ of [1, 2, 3]) document.getElementById("join").click();
      return refused;
    }""")
    assert refused == [False, True, True]


def test_signing_up_keeps_the_table_in_the_other_tab(new_page):
    table, match = practice_at(new_page, "draw", has_a_choice)
    tiles, other = hand(table), table.context.new_page()
    with table.expect_navigation():
        sign_up(other, "marta")
    expect(table.locator(".seat").first).to_contain_text("marta")
    assert hand(table) == tiles
    other.reload()
    expect(other.get_by_role("button", name="marta")).to_be_visible()
    assert User.objects.get(seats__match=match).username == "marta"


def test_a_practice_clock_waits_while_the_rules_are_open_or_the_page_is_hidden(new_page):
    page, match = practice_at(new_page, "duel", has_a_choice, clocked=True)
    with page.context.expect_page():
        page.get_by_role("link", name="Rules, in a new tab").click()
    eventually(page, lambda: reload(match).due_at is None, "the clock to stop")
    expect(part(page, "clock")).to_be_hidden()
    part(page, "pause-dialog").get_by_role("button").click()
    expect(part(page, "clock")).to_be_visible()

    page.evaluate(SET_HIDDEN, True)
    eventually(page, lambda: reload(match).due_at is None, "the clock to stop again")
    page.evaluate(SET_HIDDEN, False)
    play_turn(page)


def test_an_old_match_from_another_device_leaves_this_ones_record_alone(new_page):
    guest = make_guest()
    match = deal(new_match(people=[guest], kind=Kind.PRACTICE))
    resign(match.id, guest.pk, timezone.now())
    page = open_table(new_page(guest), match)
    expect(part(page, "reason")).to_have_text("You resigned.")
    assert page.evaluate("localStorage['dominoes.record']") is None


def test_a_socket_is_reopened_only_once_the_site_answers(new_page):
    wire, pings = Wiretap(new_page), []
    page, _ = practice_at(wire, "draw", has_a_choice, expected_errors=["502"])
    page.route("**/ping", lambda route: pings.append(route) or route.fulfill(status=502))
    wire.cut()
    wire.refusing = False
    eventually(page, lambda: len(pings) >= 2, "two pings")
    expect(part(page, "connection")).to_contain_text("Reconnecting")
    page.unroute("**/ping")
    play_turn(page)


def test_an_open_table_follows_the_site_back_to_a_backup(new_page):
    page, match = practice_at(new_page, "draw", has_a_choice)
    backup, tiles = Match.objects.values().get(pk=match.pk), hand(page)
    play_turn(page)
    page.wait_for_function("() => document.querySelector('.table.is-my-turn')")
    StoredMove.objects.filter(match=match, version__gt=backup["version"]).delete()
    Match.objects.filter(pk=match.pk).update(**backup)
    expect(part(page, "note")).to_contain_text("gone back")
    assert (version(page), hand(page)) == (str(backup["version"]), tiles)
    play_turn(page)


def test_a_voided_match_claims_no_win_and_no_rating(new_page):
    winner = make_user()
    match = resigned_match(winner, make_user())
    page = open_table(new_page(winner), match)
    expect(page.locator(".rating-change")).to_have_count(2)
    actions.void(match, decision())
    expect(part(page, "headline")).to_have_text("Match voided")
    expect(page.locator(".table")).not_to_contain_text(re.compile(r"Rated|You win|1216|\+16"))


def test_on_a_slow_link_the_table_says_that_it_is_loading_and_shows_no_figure(new_page):
    match = deal(new_match("draw", [guest := make_guest()], kind=Kind.PRACTICE))
    page, held = new_page(guest, **PHONE), []
    page.route("**/bundles/js/live.js", lambda route: held.append(route))
    page.goto(f"/matches/{match.id}/", wait_until="commit")
    expect(part(page, "board")).to_be_visible()
    note = "getComputedStyle(document.querySelector('.board'), '::before').content"
    eventually(page, lambda: held and "Loading the table" in page.evaluate(note), "the note")
    expect(part(page, "pile")).to_be_hidden()
    page.evaluate("document.getAnimations().map((each) => each.finish())")
    advice = "getComputedStyle(document.querySelector('.board'), '::after')"
    assert page.evaluate(f"{advice}.visibility") == "visible"
    assert "reload the page" in page.evaluate(f"{advice}.content")
    held[0].continue_()
    expect(part(page, "pile-count")).to_be_visible()
    assert "Loading" not in page.evaluate(note)
    assert page.evaluate(f"{advice}.content") == "none"
