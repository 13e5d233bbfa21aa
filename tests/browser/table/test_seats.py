"""The seats round a table for two, three or four, with pairs or without."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine import GAMES
from games.models import Kind
from games.services.endings import resign
from tests.browser.table.arranging import is_between_rounds, plays, practice_at
from tests.browser.table.seeing import SCREENS, hard_to_see, show_on, switch_print
from tests.browser.table_page import (
    PHONE,
    match_is_over,
    open_table,
    part,
    plate,
    play_until,
    set_options,
)
from tests.support.matches import deal, make_guest, make_user, new_match, reload

STILL = {"reduced_motion": "reduce"}
CUT_THROAT = GAMES["block"].with_options({"style": "cut-throat", "target": 2})
DRAW_FOR_FOUR = GAMES["draw"].with_options({"seats": 4})
FIVES_IN_PAIRS = GAMES["all-fives"].with_options({"seats": 4, "pairs": True})
PUB_PAIRS = GAMES["fives-and-threes"].with_options({"seats": 4, "pairs": True})
LONG_HANDS = GAMES["block"].with_options({"hand": 14})

#: Plates that lie on anything else, and names or figures that their plate does not hold.
CROWDED = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((node) => node.checkVisibility());
  const meet = (one, other) => {
    const [a, b] = [one, other].map((node) => node.getBoundingClientRect());
    return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
      && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  };
  const others = shown(".seat, .board, .pile, .rule-facts, .side-score, .rules-in-force, .prompt");
  const overlaps = shown(".seat").flatMap((seat) => others
    .filter((other) => other !== seat && meet(seat, other))
    .map((other) => `seat ${seat.dataset.seat} lies on ${other.className}`));
  const cut = shown(".seat-plate, .seat-name, .seat-hand")
    .filter((node) => node.scrollWidth > node.clientWidth + 2
      || (node.matches(".seat-name") && node.scrollHeight > node.clientHeight + 4))
    .map((node) => `cut short: ${node.textContent}`);
  return [...overlaps, ...cut];
}"""


def second_round(state):
    return state.turn == 0 and state.round == 2 and any(state.scores) and state.board.laid


def mid_round(state):
    return second_round(state) and len(state.board.laid) > 8 and plays(state)


@pytest.mark.parametrize(
    ("rules", "position"),
    [
        (LONG_HANDS, second_round),
        (CUT_THROAT, second_round),
        (DRAW_FOR_FOUR, mid_round),
        (FIVES_IN_PAIRS, mid_round),
    ],
    ids=["two", "three", "four", "pairs"],
)
def test_every_seat_can_be_read_in_both_prints(new_page, rules, position):
    options = {"passes": True, "autoPass": False}
    page, match = practice_at(new_page, rules, position, options, locale="es", **STILL)
    for seat in range(1, rules.seats):
        tiles = len(match.state.hands[seat])
        expect(plate(page, seat).locator(".tile-back")).to_have_count(tiles)
        expect(plate(page, seat).locator(".seat-count")).to_have_text(str(tiles))
    problems = []
    for screen in ("phone", "phone on its side", "desktop"):
        show_on(page, screen)
        for _ in range(2):
            problems += [(screen, found) for found in hard_to_see(page) + page.evaluate(CROWDED)]
            switch_print(page)
    assert problems == []


def test_three_sit_in_turn_order_and_those_on_love_are_marked(new_page):
    page, match = practice_at(new_page, CUT_THROAT, second_round, {"autoPass": False}, **PHONE)
    for screen in SCREENS:
        show_on(page, screen)
        you, second, third = (plate(page, seat).bounding_box() for seat in range(3))
        assert third["x"] < second["x"]
        assert third["y"] == second["y"] < you["y"]
    for seat, score in enumerate(match.state.scores):
        expect(plate(page, seat).get_by_text("On love")).to_have_count(0 if score else 1)
    expect(page.locator(".seat.on-turn")).to_have_attribute("data-seat", "0")


def test_the_others_keep_their_order_above_a_summary(new_page):
    page, _ = practice_at(new_page, DRAW_FOR_FOUR, is_between_rounds, **PHONE, **STILL)
    assert sorted(range(4), key=lambda seat: plate(page, seat).bounding_box()["x"]) == [0, 3, 2, 1]


def partner_is_out(state):
    return state.turn == 0 and not state.hands[2] and state.events[-2].move.tile is None


def test_a_partner_who_is_out_is_not_said_to_pass(new_page):
    options = {"passes": True, "autoPass": False}
    page, _ = practice_at(new_page, PUB_PAIRS, partner_is_out, options, **PHONE)
    expect(plate(page, 2).locator(".seat-marks > *").first).to_have_text("Out")
    expect(
        plate(page, 2).locator(".seat-passed, .seat-lacks, .tile-back, .seat-count")
    ).to_have_count(0)


def test_a_game_without_styles_shows_its_rules_in_force(new_page):
    page, match = practice_at(new_page, FIVES_IN_PAIRS, mid_round, **PHONE)
    expect(part(page, "pile-count")).to_be_visible()
    expect(page.locator(".side-score strong")).to_have_text(list(map(str, match.state.scores[:2])))
    page.get_by_role("button", name="Rules in force").click()
    expect(page.get_by_role("dialog", name="Rules in force")).to_be_visible()


def test_a_whole_match_of_cut_throat_for_three(new_page):
    guest = make_guest()
    page = new_page(guest, **PHONE, **STILL)
    set_options(page, fast=True, autoPass=False)
    # With a higher target, a return to love could draw the match out for any number of rounds.
    rules = GAMES["block"].with_options({"style": "cut-throat", "target": 1})
    match = new_match(rules, [guest], kind=Kind.PRACTICE, clocked=False)
    open_table(page, match)
    expect(page.locator(".held")).to_have_count(9)
    play_until(page, match_is_over)
    state = reload(match).state
    [winner] = state.winners
    for seat in range(3):
        expect(plate(page, seat).locator(".seat-score")).to_contain_text(str(int(seat == winner)))
    expect(page.locator(".seat-love")).to_have_count(2)
    assert hard_to_see(page) + page.evaluate(CROWDED) == []


def test_computers_guests_and_stand_ins_are_told_apart(new_page):
    ann, leaver = make_user(), make_user("bob")
    guest = make_user(is_guest=True, guest_name="María de los Ángeles")
    sitters = [ann, "expert", guest, leaver]
    match = new_match(DRAW_FOR_FOUR, sitters, kind=Kind.PRIVATE, clocked=False, keep_order=True)
    resign(deal(match).id, leaver.pk, timezone.now())
    page = open_table(new_page(ann, locale="es", **PHONE, **STILL), match)
    expect(plate(page, 1).locator(".seat-name")).to_have_text("Búho")
    expect(plate(page, 1)).to_contain_text("Máquina (Experto)")
    expect(plate(page, 2).locator(".seat-name")).to_have_text(guest.guest_name)
    expect(plate(page, 2).get_by_text("Visitante")).to_be_visible()
    expect(plate(page, 3).locator(".seat-name")).to_have_text("bob")
    expect(plate(page, 3).get_by_text("Suplente")).to_be_visible()
    expect(plate(page, 3).locator(".player-emblem")).to_have_attribute("data-emblem", "robot")
    assert page.evaluate(CROWDED) == []


def test_a_guest_chooses_an_emblem_from_the_table(new_page):
    page, _ = practice_at(new_page, CUT_THROAT, second_round, {"autoPass": False}, **PHONE)
    page.get_by_role("button", name="Options").click()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Your emblem").click()
    for name in ("Anchor", "Purple"):
        opened.value.get_by_role("radio", name=name).check()
    opened.value.get_by_role("button", name="Save").click()
    expect(opened.value.get_by_text("Your emblem is saved.")).to_be_visible()
    page.reload()
    expect(page.locator(".table")).to_have_attribute("data-connection", "open")
    expect(plate(page, 0).locator("[data-emblem=anchor][data-colour=purple]")).to_be_visible()
