"""Accessibility, fit and weight, in each game and state, in normal and large print."""

import gzip

import pytest
from playwright.sync_api import expect

from accounts import guest_names
from games.engine import GAMES
from games.models import Kind
from tests.browser.audit import PHONE, audit
from tests.browser.table.arranging import (
    is_between_rounds,
    people_at,
    plays,
    practice_at,
    record_until,
    two_way_tile,
)
from tests.browser.table.seeing import (
    BAD_WORDS,
    check_on_every_screen,
    hard_to_see,
    settle,
    show_on,
    switch_print,
)
from tests.browser.table_page import held, open_table, part
from tests.support.matches import make_user, new_match, play_record, user_at
from tests.support.replays import played_out

STILL = {"reduced_motion": "reduce"}
CUT_SHORT = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth).length"
SPILLING = """(all) => all.filter(
  (one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight
).length"""
TAP_AN_END_AND_PROBE_THE_BOARD = """() => {
  document.querySelector(".end.is-target").click();
  const opener = document.querySelector(".unfold");
  const { x, y } = opener.getBoundingClientRect();
  return { folded: !opener.hidden, opens: document.elementFromPoint(x + 2, y + 2) === opener };
}"""


def late(state):
    return state.turn == 0 and len(state.board.laid) >= 16 and plays(state)


def very_late(state):
    return (
        late(state)
        and len(state.board.laid) >= 22
        and len(state.hands[0]) > 1
        and two_way_tile(state)
    )


def long_hand(state):
    return state.turn == 0 and len(state.hands[0]) >= 17


def on_a_guests_train(state):
    """Seat 0 is on turn, and somebody else has played on the train of seat 1."""
    return state.turn == 0 and any(e.seat != 1 and e.move.place == "1" for e in state.events)


def ended_on_a_double(state):
    return is_between_rounds(state) and state.board.open_double


def won(state):
    return state.winners == (0,)


@pytest.mark.parametrize(
    ("game", "position", "axe_on"),
    [
        ("mexican-train", late, [("phone", "large"), ("desktop", "normal")]),
        ("draw", long_hand, [("phone", "normal")]),
        ("all-fives", won, [("phone", "normal"), ("tablet on its side", "large")]),
    ],
    ids=["trains", "a long hand", "a win"],
)
def test_a_position_is_in_view_and_accessible(new_page, game, position, axe_on):
    page, _ = practice_at(new_page, game, position, viewport=PHONE, **STILL)
    check_on_every_screen(page, axe_on)
    if position is late:
        expect(page.locator(".moves li").last).to_be_in_viewport()
        assert page.locator(".moves .move-name").evaluate_all(CUT_SHORT) == 0


def test_a_long_line_is_folded_and_a_tap_shows_the_whole_of_it(new_page):
    page, match = practice_at(new_page, "all-fives", very_late, viewport=PHONE, **STILL)
    laid = len(match.state.board.laid)
    folded = laid - page.locator("[data-laid]").count()
    page.get_by_role("button", name=f"Show {folded} folded tiles").click(position={"x": 5, "y": 5})
    whole = page.get_by_role("dialog", name="The whole table")
    expect(whole.locator(".tile")).to_have_count(laid)
    expect(whole.locator(".end-letter")).to_have_count(len(match.state.board.ends))
    whole.get_by_role("img").click()
    expect(whole).to_be_hidden()
    check_on_every_screen(page, [("phone", "large"), ("tablet", "large")])

    show_on(page, "phone")
    held(page, two_way_tile(match.state)).press("Enter")
    # The second half of a double tap on an end would land on the board.
    assert page.evaluate(TAP_AN_END_AND_PROBE_THE_BOARD) == {"folded": True, "opens": False}


def test_large_print_lasts_from_visit_to_visit_and_suits_a_replay(new_page):
    match, _ = played_out("duel")
    page = new_page(user_at(match, 0), viewport=PHONE, **STILL)
    page.goto(f"/matches/{match.id}/replay/?move=5")
    expect(page.locator("[data-laid] text").first).to_be_hidden()
    page.get_by_role("button", name="Large print").click()
    page.reload()
    expect(page.get_by_role("button", name="Large print", pressed=True)).to_be_visible()
    expect(page.locator("[data-laid] text").first).to_be_visible()
    check_on_every_screen(page, [("phone", "large")])


def test_a_match_between_people_and_its_dialogs_are_accessible(new_page):
    (page, other), match = people_at(new_page, "duel", late, viewport=PHONE, **STILL)
    assert hard_to_see(page) == []
    switch_print(page)
    for name in ("Options", "Moves", "Say something", "Resign", "Keys"):
        if name == "Keys":
            page.keyboard.press("?")
        else:
            page.get_by_role("button", name=name).press("Enter")
        expect(page.get_by_role("dialog", name=name)).to_be_visible()
        assert hard_to_see(page) == []
        audit(page)
        page.keyboard.press("Escape")
    other.close()
    expect(part(page, "absence")).to_contain_text("is away")
    settle(page)
    assert hard_to_see(page) == []
    audit(page)
    audit(open_table(new_page(viewport=PHONE), match))


def test_long_names_fit_a_table_of_eight(new_page):
    names = ("Ana", "W" * guest_names.MOST_CHARACTERS, "Bo")
    people = [make_user(is_guest=True, guest_name=name) for name in names]
    rules = GAMES["mexican-train"].with_options({"seats": 8})
    options = {"kind": Kind.PRIVATE, "clocked": False, "keep_order": True, "host_id": people[0].pk}
    match = play_record(new_match(rules, people, **options), record_until(rules, on_a_guests_train))
    page = open_table(new_page(people[0], viewport=PHONE, **STILL), match)
    expect(part(page, "to-chairs")).to_be_in_viewport(ratio=1)
    assert page.evaluate(BAD_WORDS, 0) == []
    part(page, "to-chairs").click()
    page.get_by_role("button", name="Make a link to this seat").first.click()
    expect(part(page, "seat-link-note")).to_contain_text(names[1])
    assert part(page, "chairs-dialog").evaluate_all(CUT_SHORT) == 0
    page.keyboard.press("Escape")
    show_on(page, "desktop")
    birds = page.locator(".seat:has(.seat-computer) .seat-name")
    assert (len(set(birds.all_inner_texts())), birds.evaluate_all(CUT_SHORT)) == (5, 0)
    assert page.locator(".moves .move").evaluate_all(SPILLING) == 0


def test_nobody_is_told_to_cover_the_double_that_ended_a_round(new_page):
    page, _ = practice_at(new_page, "mexican-train", ended_on_a_double, **STILL)
    expect(part(page, "summary")).to_be_visible()
    expect(page.locator(".fact-alert, .must-cover")).to_have_count(0)


def test_the_first_load_is_light_and_from_one_host(new_page, site):
    responses = []

    def listening(player):
        page = new_page(player)
        page.on("response", lambda response: responses.append(response))
        return page

    page, _ = practice_at(listening, "mexican-train", late)
    scripts = {response.url for response in responses if response.url.endswith(".js")}
    named = page.locator("script[src$='.js']")
    assert scripts
    assert scripts == set(named.evaluate_all("(all) => all.map((one) => one.src)"))
    assert [one.url for one in responses if not one.url.startswith(site.url)] == []
    assert sum(len(gzip.compress(response.body())) for response in responses) < 120_000
