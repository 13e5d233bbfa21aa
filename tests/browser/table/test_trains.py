"""Mexican Train's station, tracks and markers, at the table and on the rules page."""

from playwright.sync_api import expect

from games.engine import GAMES
from tests.browser.audit import PHONE
from tests.browser.table.arranging import plays, practice_at
from tests.browser.table.seeing import SMALL_TILES, SMALLEST_HALF, hard_to_see, settle, switch_print
from tests.browser.table_page import end, part

EIGHT = GAMES["mexican-train"].with_options({"seats": 8})
#: What nine trains leave for half a tile on a small phone, in either print.
NINE_TRAINS_HALF = 23


def late_with_markers(state):
    board = state.board
    return state.turn == 0 and len(board.laid) >= 38 and len(board.markers) >= 2 and plays(state)


def test_nine_trains_on_a_phone_show_the_engine_and_each_marker(new_page):
    page, match = practice_at(
        new_page, EIGHT, late_with_markers, viewport=PHONE, reduced_motion="reduce"
    )
    if part(page, "coach").is_visible():
        part(page, "coach-off").click()
    engine, markers = page.locator(".station .tile"), match.state.board.markers
    for _ in ("normal", "large"):
        settle(page)
        assert hard_to_see(page) + page.evaluate(SMALL_TILES, NINE_TRAINS_HALF) == []
        expect(engine).to_have_text("12 12")
        expect(engine).to_be_in_viewport(ratio=1)
        assert engine.bounding_box()["width"] >= SMALLEST_HALF
        expect(page.locator(".marker")).to_have_count(len(markers))
        for seat in markers:
            expect(end(page, seat).locator(".marker")).to_be_in_viewport(ratio=0.99)
        switch_print(page)
    emblem = page.locator("[data-train='0'] .player-emblem")
    expect(end(page, 0)).to_have_attribute("data-livery", emblem.get_attribute("data-colour"))


def test_a_diagram_has_the_same_station_and_marker(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/rules/mexican-train/")
    figure = page.locator("figure", has_text="Player 2 has had to pass")
    expect(figure.locator(".station .tile")).to_have_text("12 12")
    sign, marker = figure.get_by_text("Player 2", exact=True), figure.locator(".marker")
    expect(marker).to_have_count(1)
    expect(figure.locator(".train-sign", has=page.get_by_text("Player 2"))).not_to_have_css(
        "background-color", "rgba(0, 0, 0, 0)"
    )
    assert abs(marker.bounding_box()["y"] - sign.bounding_box()["y"]) < SMALLEST_HALF
