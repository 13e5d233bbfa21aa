"""Puzzles need no socket, so their site runs in this process, where a test can set its clock."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Attempt, Shelf
from games.puzzles.attempts import position_of
from games.puzzles.shelves import day_of, puzzle_at
from tests.browser.audit import audit
from tests.browser.table_page import PHONE, end, hand, held, part
from tests.games.puzzles.plain import sort_moves

STILL_PHONE = PHONE | {"reduced_motion": "reduce"}
EVENING = datetime(2030, 3, 1, 23, 58, tzinfo=UTC)
HINT_TAKES_A_SECOND_TAP = """async () => {
  const hint = document.querySelector("[data-part=hint]");
  hint.click();
  await new Promise((shown) => new MutationObserver(shown).observe(
    document.querySelector("[data-part=unseen]"), { childList: true }
  ));
  return getComputedStyle(hint).pointerEvents !== "none";
}"""


@pytest.fixture
def site(live_server):
    return SimpleNamespace(url=live_server.url)


def make(page, move):
    if move.tile is None:
        part(page, "pass").click()
        return
    held(page, move.tile).click()
    if page.locator(".end.is-target").count():
        end(page, move.place).click()


def solve(page, shelf, number):
    while not part(page, "summary").is_visible():
        attempt = Attempt.objects.filter(shelf=shelf, number=number).first()
        state = position_of(attempt) if attempt else puzzle_at(shelf, number).start
        make(page, sort_moves(state)[0][0])
        expect(page.locator(".table")).not_to_have_attribute("data-version", str(len(state.events)))
        page.clock.run_for(1000)
    expect(part(page, "headline")).to_have_text("You win!")


def test_a_daily_streak_is_kept_over_midnight_and_shared(new_page, monkeypatch):
    page = new_page(**STILL_PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.clock.install()
    # The home page opens one, and this server has none.
    page.route_web_socket("**/ws/pages/*", lambda socket: None)
    for days, now in enumerate((EVENING, EVENING + timedelta(minutes=3)), 1):
        monkeypatch.setattr(timezone, "now", lambda now=now: now)
        page.goto("/")
        daily = page.get_by_role("link", name="Today’s puzzle")
        expect(daily).to_be_visible()
        assert ("Streak: 1 day" in daily.inner_text()) == (days == 2)
        daily.click()
        expect(part(page, "progress")).to_have_text(f"Daily puzzle, March {days}")
        solve(page, Shelf.DAILY, day_of(now))
        expect(part(page, "puzzle-result")).to_contain_text(f"No help. Streak: {days} day")
    page.get_by_role("button", name="Share your result").click()
    expect(part(page, "note")).to_have_text("Copied")
    assert "🟩 Solved at the first try." in page.evaluate("navigator.clipboard.readText()")
    page.get_by_role("link", name="More puzzles").click()
    expect(page.get_by_text("Streak: 2 days")).to_be_visible()
    audit(page)


def test_a_wrong_move_is_refuted_and_help_comes_in_steps(new_page):
    page, puzzle = new_page(**STILL_PHONE), puzzle_at(Shelf.EASY, 1)
    page.clock.install()
    page.goto("/puzzles/easy/")
    tiles = hand(page)
    make(page, sort_moves(puzzle.start)[1][0])
    expect(part(page, "coach-line")).to_contain_text("That ")
    page.clock.run_for(30_000)
    expect(part(page, "puzzle-result")).to_have_text("Your move does not win.")
    expect(part(page, "headline")).not_to_have_text("You win!")
    page.get_by_role("button", name="Try again").click()
    assert hand(page) == tiles

    assert not page.evaluate(HINT_TAKES_A_SECOND_TAP)
    theirs = puzzle.start.hands[1 - puzzle.seat]
    expect(part(page, "unseen").locator(".tile")).to_have_count(len(theirs))
    expect(part(page, "hint-note")).to_be_hidden()
    page.reload()
    part(page, "hint").click()
    expect(part(page, "hint-note")).to_contain_text(f"Play {puzzle.solution.tile} on end")
    audit(page)
    solve(page, Shelf.EASY, 1)
    expect(part(page, "puzzle-result")).to_have_text("Solved after 1 wrong move. Shown a move.")
    page.get_by_role("link", name="Next puzzle").click()
    expect(part(page, "progress")).to_have_text("Easy puzzle 2")


def test_a_move_that_cannot_be_sent_is_put_back(new_page):
    page = new_page(**STILL_PHONE, expected_errors=["ERR_FAILED"])
    page.goto("/puzzles/easy/")
    tiles = hand(page)
    page.route("**/step/", lambda route: route.abort())
    make(page, puzzle_at(Shelf.EASY, 1).solution)
    expect(part(page, "note")).to_contain_text("can’t be reached")
    assert hand(page) == tiles
