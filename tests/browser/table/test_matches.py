"""Whole matches, and what happens around them."""

import json
import re

from django.utils import timezone
from playwright.sync_api import expect

from games.engine import positions, view_for
from games.engine.wire import view_to_json
from games.frames.snapshots import snapshot
from games.models import Kind
from ratings.models import Rating
from tests.browser.accounts import sign_up
from tests.browser.table.arranging import (
    Wiretap,
    has_a_choice,
    is_between_rounds,
    people_at,
    practice_at,
    record_until,
)
from tests.browser.table_page import (
    PHONE,
    hand,
    match_is_over,
    open_table,
    part,
    play_turn,
    play_until,
    round_is_over,
    set_options,
)
from tests.support.matches import deal, make_guest, new_match, reload, user_at

STILL = {"reduced_motion": "reduce"}
HIDE = "Object.defineProperty(document, 'hidden', { value: %s, configurable: true })"


def resign(page):
    page.get_by_role("button", name="Resign").click()
    part(page, "resign-now").click()


def test_two_new_accounts_find_a_match_and_both_ratings_move(new_page):
    pages = {name: new_page(**STILL) for name in ("ana", "ben")}
    for name, page in pages.items():
        sign_up(page, name)
    for page in pages.values():
        page.goto("/lobby/")
        page.get_by_role("button", name="Find a Match").first.click()
    ana, ben = pages.values()
    while True:
        for page in pages.values():
            page.wait_for_url("**/matches/**")
        play_until([ana, ben], match_is_over)
        if part(ana, "headline").inner_text() != "A draw":
            break
        # A tied block between equals moves no rating, so they play again.
        part(ana, "rematch").click()
        ben.get_by_role("button", name="Accept rematch").click()
        for page in pages.values():
            expect(part(page, "summary")).to_be_hidden()

    ratings = {rating.user.username: rating for rating in Rating.objects.filter(game="duel")}
    assert sorted((one.elo, one.trophies) for one in ratings.values()) == [(1184, 0), (1216, 30)]
    for name, page in pages.items():
        won = ratings[name].elo > 1200
        expect(page.locator(".rating-change").first).to_contain_text(
            "1216 +16" if won else "1184 −16"
        )
        expect(part(page, "reason")).to_have_text(re.compile("went out|Blocked"))
        expect(page.get_by_role("link", name="Report")).to_be_visible()


def test_a_guest_plays_a_round_of_mexican_train_on_a_phone(new_page):
    page, match = practice_at(
        new_page, "mexican-train", lambda state: not state.events, **PHONE, **STILL
    )
    expect(page.locator(".held")).to_have_count(15)
    play_until(page, round_is_over)
    state = reload(match).state
    expect(page.locator(".score-sheet tfoot td")).to_have_text([str(n) for n in state.scores])
    expect(page.locator(".end.is-marked")).to_have_count(len(state.board.markers))
    page.locator("[data-train=mexican] button").click()
    cars = sum(laid.place == "mexican" for laid in state.board.laid)
    expect(page.locator(".whole-train li")).to_have_count(cars + 1)


def test_a_won_match_goes_on_the_devices_record_once(new_page):
    def wins_with_the_last_tile(state):
        hand, ends = state.hands[0], state.board.ends.values()
        return state.turn == 0 and len(hand) == 1 and any(end in hand[0] for end in ends)

    page, match = practice_at(new_page, "duel", wins_with_the_last_tile)
    play_turn(page)
    for _ in range(2):
        expect(part(page, "headline")).to_have_text("You win!")
        expect(part(page, "next-note")).to_have_text("On this device: 1 won, streak 1, best 1.")
        page.reload()
    expect(page.get_by_role("link", name="Review")).to_have_attribute(
        "href", f"/matches/{match.id}/replay/#review"
    )
    page.get_by_role("button", name="Play again").click()
    expect(page.locator(".held")).to_have_count(7)
    assert match.id not in page.url


def test_a_reload_and_a_dropped_socket_come_back_to_the_position(new_page):
    wire = Wiretap(new_page)
    page, match = practice_at(wire, "draw", has_a_choice)
    tiles = hand(page)
    page.reload()
    expect(page.locator(".table")).to_have_attribute("data-connection", "open")
    assert hand(page) == tiles
    expect(page.locator("[data-laid]")).to_have_count(len(match.state.board.laid))

    wire.cut()
    expect(part(page, "connection")).to_contain_text("Reconnecting")
    wire.refusing = False
    expect(part(page, "connection")).to_be_empty()
    assert hand(page) == tiles
    play_turn(page)


def test_only_a_visible_page_is_ready_and_it_says_so_again_after_a_drop(new_page):
    guest, wire = make_guest(), Wiretap(new_page)
    page = wire(guest)
    page.add_init_script(HIDE % "true")
    set_options(page, fast=True)
    wire.holding = "ready"
    match = new_match("draw", [guest], kind=Kind.PRACTICE, clocked=False)
    open_table(page, match)
    expect(page).to_have_title(re.compile("Ready to deal"))
    assert wire.of_type("ready") == []

    page.evaluate(f"{HIDE % 'false'}.dispatchEvent(new Event('visibilitychange'))")
    while not wire.of_type("ready"):
        page.wait_for_timeout(20)
    wire.cut()
    wire.holding, wire.refusing = None, False
    expect(page.locator(".held")).to_have_count(7)
    assert [message["round"] for message in wire.of_type("ready")] == [1, 1]


def test_the_countdown_ignores_the_devices_date_and_warns_when_low(new_page):
    def with_a_wrong_clock(player):
        page = new_page(player)
        page.clock.install(time="2001-01-01")
        return page

    page, _ = practice_at(with_a_wrong_clock, "duel", has_a_choice, clocked=True)
    expect(page).to_have_title(re.compile("Your turn"))
    seconds = int(part(page, "clock").inner_text())
    assert 0 < seconds <= 15
    page.clock.fast_forward(max(0, seconds - 4) * 1000)
    expect(page).to_have_title(re.compile("⏰"))
    expect(part(page, "announcer")).to_contain_text(re.compile(r"seconds? left"))


def test_phrases_absence_a_spectator_and_a_rematch(new_page):
    (one, two), match = people_at(new_page, "draw", is_between_rounds)
    for page in (one, two):
        part(page, "continue").click()
    expect(part(one, "progress")).to_contain_text("Round 2")
    expect(one.locator(".held")).to_have_count(7)

    watcher = open_table(new_page(), match)
    expect(watcher.locator(".seat")).to_have_count(2)
    expect(watcher.locator(".held, [data-part=resign]:visible")).to_have_count(0)

    part(one, "say").click()
    one.get_by_role("button", name="Good luck!").click()
    expect(part(two, "announcer")).to_contain_text(": Good luck!")
    two.get_by_role("button", name="Options").click()
    two.get_by_label("Show players’ phrases").uncheck()

    two.goto("about:blank")
    expect(part(one, "absence")).to_contain_text("is away.")
    open_table(two, match)
    expect(part(one, "absence")).to_be_empty()
    expect(part(two, "say")).to_be_hidden()

    resign(two)
    expect(part(one, "headline")).to_have_text("You win!")
    expect(part(watcher, "reason")).to_contain_text("resigned")
    part(two, "rematch").click()
    one.get_by_role("button", name="Decline").click()
    expect(part(two, "next-note")).to_contain_text("declined")
    part(one, "rematch").click()
    two.get_by_role("button", name="Accept rematch").click()
    for page in (one, two):
        page.wait_for_url(lambda url: match.id not in url)
        expect(page.locator(".held")).to_have_count(7)
    resign(two)
    expect(part(one, "next-note")).to_contain_text(re.compile(r"Series: You \(2\), \w+ \(0\)"))


def test_a_player_takes_their_seat_back_from_a_computer(new_page):
    (page, _), _ = people_at(new_page, "mexican-train", lambda state: not state.events)
    resign(page)
    expect(part(page, "resign")).to_be_hidden()
    page.get_by_role("button", name="Take my seat back").click()
    expect(part(page, "stand-in")).to_be_hidden()
    expect(part(page, "resign")).to_be_visible()


def test_the_table_shows_earlier_positions_as_well_as_later_ones(new_page):
    wire = Wiretap(new_page)
    page, match = practice_at(wire, "all-fives", is_between_rounds, **STILL)
    # A true state from the server would replace the made-up ones.
    wire.server.on_message(lambda text: None)
    latest = snapshot(match, 0, timezone.now())
    _, *history, _ = positions(record_until("all-fives", is_between_rounds))
    for step, state in enumerate(history[::-4], 1):
        shown = {"version": latest["version"] + step, "phase": "playing"}
        wire.socket.send(json.dumps(latest | view_to_json(view_for(state, 0)) | shown))
        expect(page.locator(".table")).to_have_attribute("data-version", str(shown["version"]))
        assert page.locator("[data-laid]").count() == len(state.board.laid)
        assert page.locator(".end").count() == len(state.board.ends)
        assert hand(page) == list(map(str, state.hands[0]))
        assert not round_is_over(page)


def test_an_absence_from_a_public_match_is_counted_down(new_page):
    match = deal(new_match(clocked=False))
    page = open_table(new_page(user_at(match, 0)), match)
    expect(part(page, "absence")).to_contain_text(re.compile(r"forfeits within \d+ seconds"))
