"""Plays at the table as a person would, through what the page shows."""

import json
import time

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PLAYABLE = ".held.is-playable"
FORCED = "[data-part=draw]:visible, [data-part=pass]:visible"

#: What the page wants from its player now.
NEXT_STEP = """() => {
  const shown = (name) => document.querySelector(`[data-part=${name}]`)?.checkVisibility();
  const table = document.querySelector(".table")?.dataset;
  if (table?.connection !== "open") return null;
  if (table.phase === "finished" || table.phase === "aborted") return "over";
  if (document.querySelector("[data-part=draw][aria-disabled=true]")) return null;
  if (shown("continue")) return "continue";
  if (shown("draw") || shown("pass") || document.querySelector(".held.is-playable")) return "move";
  return null;
}"""


def part(page, name):
    return page.locator(f"[data-part={name}]")


def held(page, tile):
    return page.locator(f'[data-held="{tile}"]')


def plate(page, seat):
    return page.locator(f".seat[data-seat='{seat}']")


def end(page, place):
    return page.locator(f'[data-end="{place}"]')


def hand(page):
    """The tiles held, in the order shown."""
    return page.locator(".held").evaluate_all("(all) => all.map((one) => one.dataset.held)")


def version(page):
    return page.locator(".table").get_attribute("data-version")


def set_options(page, **options):
    """Set this device's preferences (docs/reference/formats.md), unless it has some already."""
    stored = json.dumps(json.dumps({"format": 1, **options}))
    page.context.add_init_script(f"if (location.host) localStorage['dominoes.table'] ??= {stored};")


def open_table(page, match):
    page.goto(f"/matches/{match.id}/")
    expect(page.locator(".table")).to_have_attribute("data-connection", "open")
    wait_until_touchable(page)
    return page


def wait_until_touchable(page):
    """What has just appeared takes no tap for a moment, which only Playwright's clicks wait for."""
    page.wait_for_function(
        """() => !document.getAnimations().some(
          ({ effect }) => "pointerEvents" in effect.getKeyframes()[0]
        )"""
    )


def click_move(page, press=lambda control: control.click()):
    """Make the first legal move, with the mouse unless `press` does otherwise.

    In a game with no drawing, turn `autoPass` off, or the page's own pass races this press.
    """
    press(page.locator(f"{PLAYABLE}, {FORCED}").first)
    if (targets := page.locator(".end.is-target")).count():
        press(targets.first)


def play_turn(page, move=click_move):
    """Wait for the player's turn, make one move, and wait for the server to take it.

    One press of Draw may make several moves, and this waits for them all.
    """
    page.wait_for_function(f"() => ({NEXT_STEP})() === 'move'")
    before = version(page)
    move(page)
    expect(page.locator(".table")).not_to_have_attribute("data-version", before)
    expect(page.locator("[data-part=draw][aria-disabled=true]")).to_have_count(0)


def play_until(pages, done, move=click_move, seconds=180):
    """Play for one page or several, pressing Continue between rounds, until `done(page)` on all."""
    pages = pages if isinstance(pages, list) else [pages]
    deadline = time.monotonic() + seconds
    while True:
        steps = [page.evaluate(NEXT_STEP) for page in pages]
        if all(done(page) for page in pages):
            return
        assert time.monotonic() < deadline, "the table never got there"
        for page, step in zip(pages, steps, strict=True):
            if step == "move":
                play_turn(page, move)
            elif step == "continue":
                # Between people the page may continue by itself first.
                part(page, "continue").dispatch_event("click")
        if "move" not in steps:
            pages[0].wait_for_timeout(50)


def round_is_over(page):
    return part(page, "summary").is_visible()


def match_is_over(page):
    return page.evaluate(NEXT_STEP) == "over"
