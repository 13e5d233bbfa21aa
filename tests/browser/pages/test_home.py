"""Home, the theme, and the device's record."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.catalogue import CATALOGUE
from games.models import Match
from lobby.models import Table
from tests.browser.audit import PHONE
from tests.support.matches import make_user

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Storage is blocked", "SecurityError"); },
})"""

RECORD_RESULTS = """async (states) => {
  const { recordResult } = await import("/static/source/js/device/record.js");
  return states.map(recordResult);
}"""

FOUR_APART = {
    "players": [{"computer": None}, *[{"computer": "easy"}] * 3],
    "sides": [[0], [1], [2], [3]],
}


def choose(page, *names):
    for name in names:
        page.get_by_role("radio", name=name).check()


def practise(page):
    page.get_by_role("button", name="Start practice").click()
    page.wait_for_url(re.compile("/matches/"), wait_until="commit")
    return Match.objects.get(id=page.url.split("/")[-2])


def over(match_id, winners, game="duel", **changes):
    state = {"id": match_id, "game": game, "kind": "practice", "phase": "finished", "seat": 0}
    state["players"] = [{"computer": None}, {"computer": "easy"}]
    state["sides"] = [[0], [1]]
    ending = {"winners": winners, "result": {"reason": "went-out"}, "table": {"round": 1}}
    return state | ending | changes


def aborted(match_id, reason, round_number):
    changes = {"phase": "aborted", "result": {"reason": reason}, "table": {"round": round_number}}
    return over(match_id, None, "mexican-train", **FOUR_APART, **changes)


def record(page, *states):
    tallies = page.evaluate(RECORD_RESULTS, list(states))
    return [tally and (tally["wins"], tally["streak"], tally["bestStreak"]) for tally in tallies]


def store(page, key, text):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])


def stored(page, key):
    return page.evaluate("(key) => localStorage.getItem(key)", key)


@pytest.fixture
def home(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/")
    return page


def test_one_click_starts_a_duel_that_home_then_offers_to_continue(home):
    for name in ("Start practice", "Find a Match"):
        expect(home.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    match = practise(home)
    assert (match.game, match.clocked) == ("duel", False)
    home.go_back()
    link = home.get_by_role("link", name="Continue Duel")
    expect(link).to_have_attribute("href", match.get_absolute_url())


def test_choosing_needs_no_script(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    choose(page, "Mexican Train", "Full journey", "Expert")
    match = practise(page)
    assert (match.game, match.length) == ("mexican-train", "standard")
    assert match.seats.get(index=1).level == "expert"


@pytest.mark.parametrize("language", ["en", "es", "pt-br"])
def test_choosing_comes_before_starting_within_the_first_screen(home, language):
    home.goto(f"/?lang={language}")
    for game in CATALOGUE:
        home.check(f"[name=game][value={game}]")
        steps = home.locator(".game-picker, .players:visible, .start:visible button:last-of-type")
        boxes = [step.bounding_box() for step in steps.all()]
        edges = [edge for box in boxes for edge in (box["y"], box["y"] + box["height"])]
        assert edges == sorted(edges)
        assert (home.evaluate("scrollY"), edges[-1] <= PHONE["height"]) == (0, True)


@pytest.mark.parametrize(
    ("steps", "seats"),
    [
        (["Cut-throat"], 3),
        (["4", "Cut-throat"], 4),
        (["Cut-throat", "2"], 2),
        (["3", "Cut-throat", "Classic"], 3),
        (["Cut-throat", "2", "Classic", "Cut-throat", "3", "Classic"], 2),
    ],
)
def test_cut_throat_is_for_three_unless_another_number_is_chosen(new_page, steps, seats):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    choose(page, "Block")
    for name in steps:
        page.get_by_role("radio", name=name, exact=True).check()
        expect(page.locator(".players label:visible")).to_have_text(
            list("234"), use_inner_text=True
        )
    expect(page.get_by_role("radio", name=str(seats), exact=True)).to_be_checked()
    assert practise(page).rules.seats == seats


def test_each_game_remembers_how_many_play_it(home):
    earlier = {"version": 1, "game": "mexican-train", "rules:mexican-train": {"seats": "6"}}
    store(home, "dominoes.choices", json.dumps(earlier))
    home.reload()
    expect(home.get_by_role("radio", name="6", exact=True)).to_be_checked()
    choose(home, "All Fives")
    home.get_by_role("radio", name="2 v 2", exact=True).check()
    home.goto("/")
    expect(home.get_by_role("radio", name="2 v 2", exact=True)).to_be_checked()
    choose(home, "Draw Dominoes")
    home.get_by_role("radio", name="3", exact=True).check()
    home.goto("/")
    choose(home, "All Fives")
    assert practise(home).options == {"seats": 4, "pairs": True}


def test_refused_rules_are_mended_with_no_script_and_nothing_lost(new_page):
    page = new_page(java_script_enabled=False, expected_errors=["400"])
    page.goto("/")
    choose(page, "All Fives", "150 points")
    page.get_by_role("radio", name="4", exact=True).check()
    page.locator(".house-rules summary:visible").click()
    page.locator("[name=lead]:visible").select_option("winner")
    page.locator("[name=hand]:visible").fill("9")
    page.get_by_role("button", name="Play with friends").click()
    expect(page.get_by_role("alert")).to_contain_text("can be 7 at most")
    page.get_by_label("Tiles each").fill("7")
    page.get_by_role("button", name="Use these rules").click()
    page.wait_for_url(re.compile("/tables/"), wait_until="commit")
    table = Table.objects.get(id=page.url.split("/")[-2])
    assert table.options == {"seats": 4, "hand": 7, "lead": "winner"}
    assert (table.length, table.clocked, table.waits_for_host) == ("standard", False, True)


def test_choices_are_remembered_and_the_level_holds_for_every_game(home):
    choose(home, "Medium", "15 seconds", "All Fives", "150 points")
    home.reload()
    match = practise(home)
    assert (match.game, match.length) == ("all-fives", "standard")
    assert match.seats.get(index=1).level == "medium"
    home.goto("/")
    choose(home, "Duel")
    assert practise(home).clocked


def test_a_duel_with_friends_keeps_the_clock_that_was_chosen(home):
    choose(home, "15 seconds")
    home.get_by_role("button", name="Play with friends").click()
    home.wait_for_url(re.compile("/tables/"), wait_until="commit")
    table = Table.objects.get(id=home.url.split("/")[-2])
    assert (table.clocked, table.turn_seconds) == (True, 15)


def test_a_device_that_played_under_the_released_defaults_keeps_them(home):
    released = {"version": 1, "results": [{"id": "old", "game": "duel", "won": True}]}
    store(home, "dominoes.record", json.dumps(released))
    home.reload()
    match = practise(home)
    assert (match.clocked, match.seats.get(index=1).level) == (True, "medium")


def test_find_a_match_takes_the_chosen_game_and_needs_an_account(home, new_page):
    home.get_by_role("button", name="Find a Match").click()
    expect(home.get_by_role("heading", name="Sign in")).to_be_visible()

    page = new_page(make_user())
    for length, awaited in (("100 points", "Any length"), ("150 points", "150 points")):
        page.goto("/")
        choose(page, "Draw Dominoes", length)
        page.get_by_role("button", name="Find a Match").click()
        expect(page.locator(".awaited")).to_contain_text(f"Draw Dominoes Rated · {awaited}")
    page.get_by_role("button", name="Cancel").click()


def test_the_theme_follows_the_system_until_it_is_switched(new_page):
    page = new_page(color_scheme="dark")
    page.goto("/accounts/login/")
    switch = page.get_by_role("button", name="Dark theme")
    expect(switch).to_have_attribute("aria-pressed", "true")
    dark = page.evaluate("getComputedStyle(document.body).backgroundColor")
    switch.click()
    # Noted as the body is parsed, which is before anything can be painted.
    page.add_init_script(
        """new MutationObserver(() => {
          if (document.body) window.firstTheme ??= document.documentElement.dataset.theme ?? "";
        }).observe(document, { childList: true, subtree: true })"""
    )
    page.reload()
    assert page.evaluate("firstTheme") == "light"
    expect(switch).to_have_attribute("aria-pressed", "false")
    expect(page.locator("body")).not_to_have_css("background-color", dark)


def test_wins_and_streaks(home):
    steps = [
        (over("win", [0]), (1, 1, 1)),
        (over("draw", []), (1, 1, 1)),
        (over("shared", [0, 2], "mexican-train", **FOUR_APART), (2, 2, 2)),
        (aborted("undealt", "resigned", 0), (2, 2, 2)),
        (aborted("outage", "outage", 1), (2, 2, 2)),
        (over("loss", [1]), (2, 0, 2)),
        (over("another", [0]), (3, 1, 2)),
        (over("loss", [1]), (3, 1, 2)),
        (aborted("gave-up", "resigned", 1), (3, 0, 2)),
        (over("live", None, phase="playing", result=None), None),
        (over("ranked", [0], kind="public"), None),
        (over("watched", [0], seat=None), None),
    ]
    assert record(home, *(state for state, _ in steps)) == [tally for _, tally in steps]
    home.reload()
    expect(home.locator(".device-record dd:visible")).to_have_text(["3", "2", "2", "1"])
    choose(home, "Draw Dominoes")
    expect(home.locator(".device-record dd:visible")).to_have_text(["3", "2"])


def test_a_win_among_four_is_not_a_win_at_a_table_of_two(home):
    earlier = {"version": 1, "results": [{"id": "a", "game": "draw", "won": True, "level": "easy"}]}
    store(home, "dominoes.record", json.dumps(earlier))
    record(
        home,
        over("b", [0], "draw", **FOUR_APART),
        over("c", [1, 3], "draw", **FOUR_APART | {"sides": [[0, 2], [1, 3]]}),
        over("d", [0], "draw"),
    )
    home.reload()
    choose(home, "Draw Dominoes")
    expect(home.locator(".game-record:visible")).to_have_text(
        [re.compile(r"\(2 players\)2\s+Best streak2"), re.compile(r"\(4 players\)1\s+Best streak1")]
    )


def test_a_win_counts_once_across_tabs_and_reloads(home):
    other = home.context.new_page()
    other.goto("/")
    expect(other.locator(".device-record")).to_be_hidden()
    record(home, over("a", [0]))
    expect(other.locator("[data-record=''] dd").first).to_have_text("1")
    home.reload()
    assert record(other, over("a", [0])) == record(home, over("a", [0])) == [(1, 1, 1)]


def test_corrupt_storage_counts_as_empty_and_sound_results_survive(home):
    sound = {"id": "old", "game": "duel", "won": True}
    for text, wins in [
        ("{not json", 1),
        ("7", 1),
        ('{"version": 1, "results": "x", "game": "chess"}', 1),
        (json.dumps({"version": 1, "results": [None, 3, {"id": 1}, sound]}), 2),
    ]:
        for key in ("dominoes.record", "dominoes.choices", "dominoes.theme"):
            store(home, key, text)
        home.reload()
        expect(home.get_by_role("radio", name="Duel")).to_be_checked()
        assert record(home, over("new", [0])) == [(wins, wins, wins)]


def test_a_later_releases_data_is_left_alone(home):
    later = '{"version": 2, "game": "draw"}'
    store(home, "dominoes.record", later)
    store(home, "dominoes.choices", later)
    assert record(home, over("a", [0])) == [None]
    choose(home, "All Fives")
    assert stored(home, "dominoes.record") == stored(home, "dominoes.choices") == later


def test_blocked_storage_breaks_nothing(new_page):
    page = new_page()
    page.add_init_script(BLOCK_STORAGE)
    page.goto("/")
    assert record(page, over("a", [0])) == [None]
    page.get_by_role("button", name="Dark theme").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    choose(page, "Draw Dominoes")
    assert practise(page).game == "draw"


def test_a_rules_page_starts_practice_with_the_remembered_choices(home):
    choose(home, "Expert", "15 seconds")
    home.goto("/rules/duel/")
    home.get_by_role("button", name="Try Duel now").click()
    home.wait_for_url(re.compile("/matches/"), wait_until="commit")
    match = Match.objects.get(id=home.url.split("/")[-2])
    assert (match.clocked, match.seats.get(index=1).level) == (True, "expert")


def test_the_rules_page_of_block_starts_cut_throat_for_three(new_page):
    page = new_page()
    page.goto("/rules/block/")
    page.get_by_role("button", name="Practise this style").click()
    expect(page.locator(".held")).to_have_count(9)
