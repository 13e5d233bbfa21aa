"""What crowds a small phone most: a tip, a hint, a retried mistake, a score sheet and a review."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine import GAMES
from games.history import reviewing
from tests.browser.audit import PHONE, audit
from tests.browser.table.arranging import is_between_rounds, must_draw, plays, practice_at
from tests.browser.table.seeing import hard_to_see, settle, switch_print
from tests.browser.table_page import part
from tests.support.matches import make_guest
from tests.support.replays import blundered

SIDEWAYS = {"width": 640, "height": 360}
#: Spanish has the longest words.
READER = {"reduced_motion": "reduce", "locale": "es"}

MOVE_ON_FROM_TIP = """() => {
  const coaching = JSON.parse(localStorage["dominoes.coach"]);
  for (const topic in coaching.said) coaching.said[topic] = "earlier";
  localStorage["dominoes.coach"] = JSON.stringify(coaching);
}"""
SIGNS_MEET = """(signs) => signs.map((sign) => sign.getBoundingClientRect())
  .sort((one, other) => one.top - other.top)
  .some((box, index, all) => box.bottom > all[index + 1]?.top)"""


@pytest.fixture(scope="module")
def reviewed(site):
    """A guest, and their match whose third position has a blunder."""
    guest = make_guest()
    match = blundered(guest)
    reviewing.ask(
        match.seat_list[0], timezone.now(), lambda seat: reviewing.run(seat, timezone.now)
    )
    return guest, match


def in_both_prints(page):
    for _ in range(2):
        settle(page)
        yield
        switch_print(page)


def expect_all_in_view(page, selector):
    assert page.locator(selector).count()
    for each in page.locator(selector).all():
        expect(each).to_be_in_viewport(ratio=0.99, timeout=2000)


def has_a_full_hand(state):
    return state.turn == 0 and len(state.hands[0]) >= 7 and state.board.laid and plays(state)[1:]


def after_three_rounds(state):
    return is_between_rounds(state) and state.round == 3


def has_four_long_arms(state):
    return state.turn == 0 and len(state.board.laid) > 13 and plays(state)


def draws_late(state):
    return must_draw(state) and len(state.events) > 8


@pytest.mark.parametrize("locale", ["es", "pt-BR"])
@pytest.mark.parametrize(
    ("rules", "position"),
    [
        (GAMES["all-fives"].with_options({"seats": 4}), has_four_long_arms),
        (GAMES["mexican-train"], draws_late),
    ],
    ids=["line", "trains"],
)
def test_every_tip_leaves_the_board_its_room_in_large_print(new_page, rules, position, locale):
    reader = READER | {"locale": locale, "viewport": PHONE}
    page, _ = practice_at(new_page, rules, position, {"largePrint": True}, **reader)
    expect(part(page, "coach")).to_be_visible()
    while part(page, "coach").is_visible():
        settle(page)
        assert hard_to_see(page) == [], part(page, "coach").inner_text()
        assert not page.locator(".train-sign").evaluate_all(SIGNS_MEET)
        page.evaluate(MOVE_ON_FROM_TIP)
        page.reload()
        expect(page.locator(".table")).to_have_attribute("data-connection", "open")


@pytest.mark.parametrize("game", ["all-fives", "mexican-train", "partners"])
def test_a_hint_leaves_the_hand_on_a_phone_held_sideways(new_page, game):
    page, _ = practice_at(new_page, game, has_a_full_hand, viewport=SIDEWAYS, **READER)
    part(page, "hint").click()
    expect(part(page, "hint-note")).to_be_visible()
    for _ in in_both_prints(page):
        expect_all_in_view(page, ".held .tile, .hint-note")


def test_so_does_a_mistake_with_its_answer(new_page, reviewed):
    guest, match = reviewed
    page = new_page(guest, viewport=SIDEWAYS, **READER)
    page.goto(f"/matches/{match.id}/mistakes/")
    part(page, "reveal").click()
    for _ in in_both_prints(page):
        expect_all_in_view(page, ".held .tile, .hint-note, .mistake-actions")


def test_a_replay_in_large_print_has_its_board_and_every_control(new_page, reviewed):
    guest, match = reviewed
    page = new_page(guest, viewport=PHONE, **READER)
    page.goto(f"/matches/{match.id}/replay/?move=3")
    expect(page.locator(".caption .grade-blunder")).to_be_visible()
    switch_print(page)
    expect_all_in_view(page, ".transport button, .to-moment, .held .tile")
    assert part(page, "board").bounding_box()["height"] >= 185
    assert hard_to_see(page) == []
    page.set_viewport_size(SIDEWAYS)
    settle(page)
    expect_all_in_view(page, ".transport button, .to-moment, .held .tile")


@pytest.mark.parametrize("game", ["draw", "partners"])
def test_the_latest_round_is_in_view_and_can_be_read_again_in_play(new_page, game):
    page, match = practice_at(
        new_page, game, after_three_rounds, viewport=PHONE, reduced_motion="reduce"
    )
    for _ in in_both_prints(page):
        expect_all_in_view(page, ".summary .score-sheet tbody tr:has(th:text-is('3'))")
    headline, hands = part(page, "headline").inner_text(), page.locator(".summary .shown-hands")
    counted = hands.text_content()
    part(page, "continue").click()
    expect(part(page, "summary")).to_be_hidden()
    page.reload()
    page.get_by_role("button", name="Score sheet").click()
    sheet = page.get_by_role("dialog", name="Score sheet")
    expect(sheet.locator("tbody th")).to_have_text(["3", "2", "1"])
    expect(sheet.locator("tfoot td").first).to_have_text(str(match.state.scores[0]))
    expect(sheet.get_by_role("heading", name=headline)).to_be_visible()
    expect(sheet.locator(".shown-hands")).to_have_text(counted)
    audit(page)
