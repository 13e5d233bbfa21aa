"""Accessibility, fit and weight, in each game and state."""

import gzip

import pytest
from playwright.sync_api import expect

from games.engine import GAMES
from tests.browser.audit import DESKTOP, PHONE, TWO_FRAMES, audit, sideways_scroll, small_targets
from tests.browser.table.arranging import is_between_rounds, people_at, plays, practice_at
from tests.browser.table_page import open_table, part, wait_until_touchable

LANDSCAPE = {"width": 844, "height": 390}
STILL = {"reduced_motion": "reduce"}

#: Tiles and ends that are off the screen, or have something else on top of them.
OUT_OF_SIGHT = """() => [...document.querySelectorAll("[data-laid], .end, .held")]
  .filter((node) => node.checkVisibility())
  .filter((node) => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const own = node.matches(".held") ? node.contains(over) : over?.closest(".board");
    return !own || (!node.matches(".end") && (left < 0 || right > innerWidth));
  })
  .map((node) => node.outerHTML.slice(0, 90))"""
CUT_SHORT = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth).length"


def late(state):
    return state.turn == 0 and len(state.board.laid) >= 16 and plays(state)


def long_hand(state):
    return state.turn == 0 and len(state.hands[0]) >= 17


def won(state):
    return state.winners == (0,)


def check_at_three_sizes(page):
    for size, scheme in ((PHONE, "light"), (LANDSCAPE, None), (DESKTOP, "dark")):
        page.set_viewport_size(size)
        page.evaluate(TWO_FRAMES)
        wait_until_touchable(page)
        assert page.evaluate(OUT_OF_SIGHT) == []
        assert sideways_scroll(page) + small_targets(page) == []
        if scheme:
            page.emulate_media(color_scheme=scheme)
            audit(page)


@pytest.mark.parametrize(
    ("game", "position"),
    [
        *((game, late) for game in GAMES if game != "draw"),
        ("draw", long_hand),
        ("mexican-train", is_between_rounds),
        ("all-fives", won),
    ],
)
def test_a_position_is_in_view_and_accessible(new_page, game, position):
    page, _ = practice_at(new_page, game, position, **STILL)
    check_at_three_sizes(page)
    if position is late:
        expect(page.locator(".moves li").last).to_be_in_viewport()
        assert page.locator(".moves .move-name").evaluate_all(CUT_SHORT) == 0


def test_a_match_between_people_and_its_dialogs_are_accessible(new_page):
    (page, other), match = people_at(new_page, "duel", late, viewport=PHONE, **STILL)
    for name in ("Options", "Moves", "Say something", "Resign"):
        page.get_by_role("button", name=name).click()
        audit(page)
        page.keyboard.press("Escape")
    page.keyboard.press("?")
    audit(page)
    page.keyboard.press("Escape")
    other.close()
    expect(part(page, "absence")).to_contain_text("is away")
    audit(page)
    audit(open_table(new_page(viewport=PHONE), match))


def test_the_first_load_is_light_and_from_one_host(new_page, site):
    responses = []

    def listening(player):
        page = new_page(player)
        page.on("response", lambda response: responses.append(response))
        return page

    page, _ = practice_at(listening, "mexican-train", late)
    scripts = {response.url for response in responses if response.url.endswith(".js")}
    named = page.locator("script[src$='.js'], link[rel=modulepreload]")
    assert scripts
    assert scripts == set(named.evaluate_all("(all) => all.map((one) => one.src ?? one.href)"))
    assert [one.url for one in responses if not one.url.startswith(site.url)] == []
    assert sum(len(gzip.compress(response.body())) for response in responses) < 150_000
