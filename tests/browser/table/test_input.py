"""Tap, drag and keyboard."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.arranging import (
    Wiretap,
    has_a_choice,
    misfit,
    must_draw,
    plays,
    practice_at,
    two_way_tile,
)
from tests.browser.table.seeing import hard_to_see
from tests.browser.table_page import (
    FORCED,
    PHONE,
    PLAYABLE,
    click_move,
    end,
    hand,
    held,
    open_table,
    part,
    play_until,
    round_is_over,
    version,
)
from tests.support.matches import reload

STILL = {"reduced_motion": "reduce"}


def just_dealt(state):
    return not state.events


def centre(control):
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def touch(page, start, finish):
    """A real finger, which the browser may take for a scroll. `finish` is asked in mid-stroke."""
    session = page.context.new_cdp_session(page)

    def send(phase, *points):
        session.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})

    send("touchStart", start)
    send("touchMove", {"x": start["x"], "y": start["y"] - 30})
    expect(page.locator(".is-dragged")).to_have_count(1)
    send("touchMove", finish())
    send("touchEnd")
    expect(page.locator(".is-dragged")).to_have_count(0)


def drop_point(page):
    targets = page.locator(".end.is-target")
    return centre(targets.first if targets.count() else part(page, "board"))


def tap_move(page):
    click_move(page, lambda control: control.tap())


def drag_move(page):
    if page.locator(FORCED).count():
        page.locator(FORCED).click()
        return
    # Hovering waits until a tile that was just drawn can be touched.
    page.locator(PLAYABLE).first.hover()
    start = centre(page.locator(PLAYABLE).first)
    page.mouse.down()
    page.mouse.move(start["x"], start["y"] - 30)
    page.mouse.move(**drop_point(page))
    page.mouse.up()


def key_move(page):
    if page.locator(FORCED).count():
        page.keyboard.press("d")
        return
    for _ in range(30):
        if page.locator(f"{PLAYABLE}:focus").count():
            break
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    if page.locator(".end:focus").count():
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    assert page.evaluate("document.activeElement !== document.body")


@pytest.mark.parametrize(
    ("game", "move", "context"),
    [
        ("duel", tap_move, PHONE),
        ("draw", drag_move, STILL),
        ("all-fives", key_move, {}),
    ],
    ids=["touch", "drag", "keyboard"],
)
def test_a_guest_plays_a_round(new_page, game, move, context):
    page, match = practice_at(new_page, game, just_dealt, **context)
    play_until(page, round_is_over, move)
    state = reload(match).state
    assert len(state.results) == 1
    assert any(event.seat == 0 and event.move.tile for event in state.events)
    expect(page.locator("[data-laid]")).to_have_count(len(state.board.laid))
    if move is key_move:
        expect(part(page, "headline")).to_be_focused()
        for stop in (part(page, "deal-mark"), part(page, "continue")):
            expect(stop).to_be_visible()
            page.keyboard.press("Tab")
            expect(stop).to_be_focused()
        page.keyboard.press("Enter")
        expect(part(page, "progress")).to_contain_text("Round 2")
        expect(page.locator(".held:focus")).to_have_count(1)


def test_a_swipe_plays_nothing_but_a_drop_on_an_end_does(new_page):
    wire = Wiretap(new_page)
    page, match = practice_at(wire, "duel", has_a_choice, **PHONE, **STILL)
    before = version(page)
    tile = page.locator(PLAYABLE).first
    start = centre(tile)
    touch(page, start, lambda: {**start, "y": start["y"] - 70})
    touch(page, start, lambda: {**start, "y": 60})
    expect(page.locator(".held[aria-pressed=true]")).to_have_count(0)
    assert (wire.of_type("move"), reload(match).version) == ([], match.version)

    touch(page, start, lambda: drop_point(page))
    expect(page.locator(".table")).not_to_have_attribute("data-version", before)
    assert len(wire.of_type("move")) == 1


def test_a_move_shows_at_once_and_goes_back_if_refused(new_page):
    wire = Wiretap(new_page)
    page, match = practice_at(wire, "duel", has_a_choice)
    tile, before = two_way_tile(match.state), hand(page)
    held(page, misfit(match.state)).click()
    expect(part(page, "note")).to_contain_text(f"{misfit(match.state)} doesn’t fit")

    wire.holding = "move"
    held(page, tile).click()
    expect(page.locator(".end.is-target")).to_have_count(2)
    end(page, "right").click()
    expect(page.locator(f'.is-last[data-laid="{tile}"]')).to_be_visible()
    expect(held(page, tile)).to_have_count(0)

    wire.server.send(json.dumps({"type": "move", "version": 0, "move": f"{tile}@right"}))
    expect(page.locator(f'[data-laid="{tile}"]')).to_have_count(0)
    expect(part(page, "note")).to_be_visible()
    expect(part(page, "note")).not_to_contain_text("doesn’t fit")
    assert hand(page) == before
    expect(held(page, tile)).to_have_accessible_name(f"{tile}, playable")


def test_the_option_to_confirm_holds_a_move_until_yes(new_page):
    page, match = practice_at(new_page, "duel", has_a_choice)
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Confirm each move").check()
    page.reload()
    expect(page.locator(".table")).to_have_attribute("data-connection", "open")
    tile = two_way_tile(match.state)
    for answer in ("cancel", "confirm"):
        held(page, tile).click()
        end(page, "left").click()
        expect(part(page, "status")).to_have_text(f"{tile} on end A?")
        assert reload(match).version == match.version
        part(page, answer).click()
    expect(part(page, "announcer")).to_contain_text(f"You played {tile} on end A.")


def test_the_order_of_a_hand_survives_a_reload_and_an_automatic_draw(new_page):
    page, match = practice_at(new_page, "draw", must_draw, **STILL)
    part(page, "sort").click()
    first, second, *rest = hand(page)
    assert [first, second, *rest] == sorted(map(str, match.state.hands[0]), reverse=True)
    held(page, first).drag_to(held(page, rest[-1]))
    held(page, second).press("Shift+ArrowRight")
    wanted = [rest[0], second, *rest[1:], first]
    assert hand(page) == wanted

    page.reload()
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Draw and pass for me").check()
    drawn = str(match.state.pile[0])
    expect(held(page, drawn)).to_have_count(1)
    assert hand(page)[: len(wanted) + 1] == [*wanted, drawn]


def test_keys_read_out_the_table_and_play_the_hinted_move(new_page):
    page, match = practice_at(new_page, "all-fives", has_a_choice)
    state = match.state
    readings = {
        "e": f"End A: {state.board.ends['left']}.",
        "h": f"You hold {state.hands[0][0]}, ",
        "p": f"You can play {plays(state)[0].tile} on ",
        "c": f"Pile: {len(state.pile)} tiles.",
        "s": f"You: {state.scores[0]} points.",
        "t": "Your turn. No clock is running.",
    }
    for key, words in readings.items():
        page.keyboard.press(key)
        expect(part(page, "announcer").locator("p").last).to_contain_text(words)
    terms = " + ".join(map(str, state.board.count_terms.values()))
    expect(page.locator(".fact-count")).to_contain_text(f"{terms} = {state.board.count}")

    page.keyboard.press("i")
    tile = page.locator(".held.is-hinted:focus").get_attribute("data-held")
    place = page.locator(".end.is-hinted").get_attribute("data-end")
    expect(part(page, "hint-note")).to_have_text(
        re.compile(rf"^Play {tile} on end [A-D]\. \w.*\.$")
    )
    page.keyboard.press("Enter")
    if page.locator(".end:focus").count():
        page.keyboard.press("Enter")
    expect(part(page, "announcer")).to_contain_text(f"You played {tile}")
    expect(page.locator(".table")).not_to_have_attribute("data-version", str(match.version))
    assert str(reload(match).state.events[len(state.events)].move) == f"{tile}@{place}"


def test_a_lit_move_leaves_the_focus_alone_and_enter_twice_plays_its_end(new_page):
    page = new_page(**STILL)
    page.goto("/learn/mexican-train/")
    # The tile also fits the Mexican Train, whose end comes first.
    expect(end(page, "0")).to_contain_class("is-hinted")
    expect(part(page, "hint-note")).to_be_hidden()
    assert page.evaluate("document.activeElement === document.body")
    page.keyboard.press("ArrowRight")
    tile = page.locator(".held.is-hinted:focus").get_attribute("data-held")
    page.keyboard.press("Enter")
    expect(page.locator(".end.is-target")).to_have_count(2)
    page.keyboard.press("Enter")
    expect(part(page, "announcer")).to_contain_text(f"You played {tile} on your train.")


def must_draw_with_tiles_to_plan(state):
    return must_draw(state) and len(state.hands[0]) > 5


def planned(page):
    """The upper row's tiles, each the way round that it lies."""
    return page.locator(".plan-row .tile").evaluate_all(
        "(all) => all.map((one) => [...one.children].map((half) => half.textContent).join('-'))"
    )


def flipped(tile):
    return "-".join(reversed(tile.split("-")))


def test_a_planned_train_starts_from_a_released_order_and_survives_a_draw_and_a_reload(new_page):
    page, match = practice_at(
        new_page, "mexican-train", must_draw_with_tiles_to_plan, **PHONE, **STILL
    )
    order = hand(page)[::-1]
    released = {"match": str(match.id), "round": match.state.round, "tiles": order}
    stored = json.dumps({"format": 1, "hands": [released]})
    page.evaluate("(text) => localStorage['dominoes.hands'] = text", stored)
    open_table(page, match)
    assert hand(page) == order

    first, second, third, *_ = (tile for tile in order if tile != flipped(tile))
    part(page, "plan").tap()
    held(page, first).tap()
    held(page, second).press("Shift+ArrowUp")
    before = planned(page)
    held(page, first).tap()
    held(page, second).press("f")
    wanted = list(map(flipped, before))
    assert planned(page) == wanted
    touch(page, centre(held(page, third)), lambda: {**centre(part(page, "plan-row")), "x": 350})
    assert planned(page) in ([*wanted, third], [*wanted, flipped(third)])
    assert hard_to_see(page) == []
    part(page, "plan-undo").tap()
    part(page, "plan-done").tap()

    page.keyboard.press("d")
    expect(held(page, str(match.state.pile[0]))).to_have_count(1)
    laid_out = hand(page)
    assert (laid_out[:2], planned(page)) == ([first, second], wanted)
    open_table(page, match)
    assert (hand(page), planned(page)) == (laid_out, wanted)
