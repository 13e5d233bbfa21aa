"""A new device's first five minutes: the lessons, the coached match, and what an ending says."""

import json
import random
import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.catalogue import CATALOGUE
from games.engine import TIMEOUT
from games.models import Kind, Match, SeatReview
from games.services import endings, turns
from games.services.changes import changing
from games.timing import timeouts_of
from tests.browser.audit import audit
from tests.browser.table.arranging import Wiretap, must_draw, practice_at, record_until
from tests.browser.table_page import (
    PHONE,
    click_move,
    held,
    match_is_over,
    open_table,
    part,
    play_turn,
    play_until,
    set_options,
)
from tests.support.matches import deal, make_guest, new_match, play_randomly, play_record
from tests.support.replays import BLUNDER, blundered

STILL_PHONE = PHONE | {"reduced_motion": "reduce"}


def stored(page, key):
    return page.evaluate("(key) => localStorage.getItem(key)", key)


def start_by(page, button):
    before = page.url
    page.get_by_role("button", name=button).click()
    page.wait_for_url(lambda url: "/matches/" in url and url != before)
    return Match.objects.get(id=page.url.split("/")[-2])


def settings_of(match):
    return match.game, match.seats.get(index=1).level, match.clocked


def do_as_lit(page):
    page.locator(".held.is-hinted, .button.is-hinted").click()
    if (lit := page.locator(".end.is-target.is-hinted")).count():
        lit.click()
    page.clock.run_for(6000)


@pytest.mark.parametrize("entry", CATALOGUE.values(), ids=CATALOGUE)
def test_a_lesson_is_played_to_its_end_and_counts_for_nothing(new_page, entry):
    page = new_page(**STILL_PHONE)
    page.clock.install()
    page.goto(f"/learn/{entry.key}/")
    for step in entry.lesson.steps:
        expect(part(page, "coach")).to_contain_text(str(step.line).split("%")[0])
        do_as_lit(page)
    expect(part(page, "summary")).to_contain_text(str(entry.lesson.closing))
    expect(part(page, "headline")).to_contain_text(re.compile("^(You|We) win"))
    assert stored(page, "dominoes.record") is None


def test_a_lesson_corrects_another_move_and_keeps_its_step_through_a_reload(new_page):
    page = new_page(**STILL_PHONE)
    page.clock.install()
    page.goto("/")
    page.get_by_role("link", name="Learn Duel in two minutes").click()
    do_as_lit(page)
    held(page, "6-0").click()
    expect(part(page, "note")).to_contain_text("For this lesson, play 5-3 on ")
    page.reload()
    expect(part(page, "progress")).to_have_text("Lesson · 2 of 9")
    expect(page.locator("[data-laid]")).to_have_count(2)
    audit(page)
    page.evaluate("history.replaceState({ reached: 8 }, '')")
    page.reload()
    do_as_lit(page)
    assert settings_of(start_by(page, "Start practice")) == ("duel", "easy", False)


def test_the_first_match_is_coached_and_the_second_is_not(new_page):
    page, lines = new_page(**STILL_PHONE), []

    def read_and_move(page):
        if part(page, "coach").is_visible():
            lines.append(part(page, "coach-line").inner_text())
        click_move(page)

    set_options(page, fast=True)
    page.goto("/")
    assert settings_of(start_by(page, "Start practice")) == ("duel", "easy", False)
    play_until(page, match_is_over, read_and_move)
    for words in ("Each circle is an open end", "is lit because", "to win the round"):
        assert sum(words in line for line in lines) == 1, lines
    expect(part(page, "next-note")).not_to_contain_text("0 won")

    lines.clear()
    start_by(page, "Play again")
    play_turn(page, read_and_move)
    assert lines == []


@pytest.mark.parametrize("resigns", [False, True])
def test_backing_out_of_a_first_match_leaves_the_next_one_coached(new_page, resigns):
    page, first = practice_at(new_page, "duel", must_draw, **STILL_PHONE)
    expect(part(page, "coach")).to_be_visible()
    if resigns:
        part(page, "resign").click()
        part(page, "resign-now").click()
        expect(part(page, "summary")).to_be_visible()
    second = new_match("draw", [first.seat_list[0].user], kind=Kind.PRACTICE, clocked=False)
    open_table(page, play_record(second, record_until("draw", must_draw)))
    expect(part(page, "coach")).to_contain_text("you must draw from the pile")


def test_a_tip_outlasts_a_reload_but_not_being_dismissed(new_page):
    page, _ = practice_at(new_page, "duel", must_draw, **STILL_PHONE)
    page.reload()
    expect(part(page, "coach")).to_contain_text("you must draw from the pile")
    audit(page)
    page.get_by_role("button", name="Stop these tips").click()
    expect(part(page, "coach")).to_be_hidden()
    page.reload()
    expect(part(page, "draw")).to_be_visible()
    expect(part(page, "coach")).to_be_hidden()


def test_after_timeouts_the_ending_offers_no_clock_and_home_remembers_it(new_page):
    guest = make_guest()
    match = deal(new_match("duel", [guest], kind=Kind.PRACTICE))
    with changing(match.id, timezone.now()) as match:
        while not timeouts_of(match.state, 0):
            seat = match.seat_on_turn
            move = match.rules.legal_moves(match.state)[0] if seat.is_computer else TIMEOUT
            turns.play(match, seat, match.version, move, timezone.now())
    endings.resign(match.id, guest.pk, timezone.now())
    page = open_table(new_page(guest, **STILL_PHONE), match)
    assert settings_of(start_by(page, "Practise with no clock")) == ("duel", "medium", False)
    assert json.loads(stored(page, "dominoes.choices"))["clock"] == "off"


def wins_with_one_tile(state):
    return state.turn == 0 and len(state.hands[0]) == 1 and not must_draw(state) and state.pile


@pytest.mark.parametrize("goes_home", [True, False])
def test_a_win_that_the_network_kept_from_the_page_reaches_the_record(new_page, goes_home):
    wire = Wiretap(new_page)
    page, match = practice_at(wire, "duel", wins_with_one_tile, **STILL_PHONE)
    wire.cut()
    play_randomly(match, random.Random(1))
    if goes_home:
        page.goto("/")
        expect(page.locator("[data-figure=wins]").first).to_have_text("1")
        page.get_by_role("link", name="See the match").click()
    else:
        page.reload()
    expect(part(page, "next-note")).to_contain_text("1 won, streak 1")
    assert json.loads(stored(page, "dominoes.awaited"))["matches"] == []


@pytest.mark.parametrize(("earlier", "offered"), [("medium", True), ("easy", False)])
def test_a_third_win_at_one_level_offers_the_next(new_page, earlier, offered):
    guest = make_guest()
    page = new_page(guest, **STILL_PHONE)
    results = [{"id": name, "game": "duel", "won": True, "level": earlier} for name in "ab"]
    record = json.dumps(json.dumps({"version": 1, "results": results}))
    page.add_init_script(f"localStorage['dominoes.record'] ??= {record}")
    match = new_match("duel", [guest], kind=Kind.PRACTICE, clocked=False)
    open_table(page, play_record(match, record_until("duel", wins_with_one_tile)))
    expect(part(page, "coach")).to_be_hidden()
    play_turn(page)
    expect(part(page, "next-note")).to_contain_text("3 won, streak 3")
    expect(part(page, "offer-harder")).to_be_visible(visible=offered)
    if offered:
        assert settings_of(start_by(page, "Try Expert")) == ("duel", "expert", False)
        page.goto("/")
        expect(page.get_by_role("radio", name="Expert")).to_be_checked()


def test_after_a_loss_the_ending_gives_the_reviews_costliest_move(new_page):
    guest = make_guest()
    match = play_record(new_match("all-fives", [guest], kind=Kind.PRACTICE), BLUNDER)
    page = open_table(new_page(guest, **STILL_PHONE), match)
    part(page, "resign").click()
    part(page, "resign-now").click()
    # The first review on a machine waits for the search to be compiled.
    better = expect(part(page, "takeaway"))
    better.to_contain_text(re.compile("You chose 4-0 .* Better was 4-4"), timeout=300_000)
    audit(page)
    page.reload()
    page.get_by_role("link", name="See that move").click()
    expect(held(page, "4-4")).to_have_class(re.compile("is-hinted"))


def test_looking_at_an_old_loss_asks_for_no_review(new_page):
    guest = make_guest()
    match, page = blundered(guest), new_page(guest, **STILL_PHONE)
    with page.expect_response("**/review/"):
        open_table(page, match)
    assert not SeatReview.objects.filter(seat__match=match).exists()
    expect(part(page, "takeaway")).to_be_hidden()
