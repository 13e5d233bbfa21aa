"""A table of four."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import GAMES, rules_of
from games.models import Match
from tests.browser.table.arranging import plays, practice_at
from tests.browser.table.seeing import check_on_every_screen
from tests.browser.table_page import (
    PHONE,
    part,
    plate,
    play_turn,
    play_until,
    round_is_over,
    set_options,
    version,
)
from tests.support.matches import make_user, reload
from tests.support.moderation import client_of

STILL = {"reduced_motion": "reduce"}
DOMINICAN = GAMES["partners"].with_options({"style": "dominican"})
CUBAN = GAMES["partners"].with_options({"style": "cuban"})


@pytest.mark.parametrize(("style", "tiles"), [("Dominican", 7), ("Cuban", 10), ("Brazilian", 6)])
def test_a_guest_picks_a_style_and_plays_a_round(new_page, style, tiles):
    page = new_page(**PHONE, **STILL)
    set_options(page, fast=True, autoPass=False)
    page.goto("/")
    for name in ("Partners", style):
        page.get_by_role("radio", name=name).check()
    expect(page.locator(".styles p:visible")).to_have_count(1)
    page.get_by_role("button", name="Start practice").click()
    expect(page.locator(".held")).to_have_count(tiles)
    page.get_by_role("button", name=style).click()
    expect(part(page, "rules-dialog")).to_contain_text(f"Tiles each{tiles},")
    page.keyboard.press("Escape")

    play_until(page, round_is_over)
    state = reload(Match.objects.get(pk=page.url.split("/")[-2])).state
    expect(page.locator(".shown-pips")).to_have_text(
        [re.compile(f"^{pips} ") for pips in state.results[0].pips]
    )
    expect(page.locator(".score-sheet thead th")).to_have_text(["Round", "Us", "Them"])
    expect(page.locator(".score-sheet tfoot td")).to_have_text(list(map(str, state.scores[:2])))
    expect(part(page, "deal-mark")).to_contain_text("verified")


def after_two_passes(state):
    last = state.events[-2:]
    return (
        state.turn == 0 and plays(state) and len(last) == 2 and not any(e.move.tile for e in last)
    )


def test_the_plates_lie_anticlockwise_and_show_the_lead_and_the_passes(new_page):
    page, match = practice_at(new_page, DOMINICAN, after_two_passes, {"passes": True}, **PHONE)
    you, right, partner, left = (plate(page, seat).bounding_box() for seat in range(4))
    assert left["x"] < partner["x"] < right["x"]
    assert max(left["y"], partner["y"], right["y"]) < you["y"]
    expect(plate(page, 2)).to_contain_text("Partner")
    expect(plate(page, match.state.events[0].seat)).to_contain_text("Led")
    for seat in (2, 3):
        expect(plate(page, seat).locator(".seat-passed")).to_be_visible()
        for number in match.state.board.ends.values():
            expect(plate(page, seat).locator(".seat-lacks")).to_contain_text(str(number))
    page.keyboard.press("n")
    expect(part(page, "announcer")).to_contain_text("Computer Heron passed on")


def about_to_pass(state):
    return state.turn == 0 and not plays(state)


def test_a_forced_pass_goes_by_itself(new_page):
    page, _ = practice_at(new_page, DOMINICAN, about_to_pass)
    expect(part(page, "announcer")).to_contain_text("You passed.")


def test_a_forced_pass_waits_once_that_is_turned_off(new_page):
    def with_a_clock_of_its_own(player):
        page = new_page(player)
        page.clock.install()
        return page

    page, _ = practice_at(with_a_clock_of_its_own, DOMINICAN, about_to_pass, {"autoPass": False})
    before = version(page)
    page.clock.run_for(2000)
    page.reload()
    expect(page.locator(".table")).to_have_attribute("data-version", before)
    play_turn(page)


def about_to_go_out_on_both_ends(state):
    hand, ends = state.hands[0], set(state.board.ends.values())
    return state.turn == 0 and len(hand) == 1 and len(ends) == 2 and set(hand[0]) == ends


def about_to_complete_a_corrido(state):
    moves = rules_of(state).legal_moves(state)
    return state.turn == 0 and rules_of(state).apply(state, moves[0]).events[-1].points


@pytest.mark.parametrize(
    ("position", "cry", "said"),
    [
        (about_to_go_out_on_both_ends, "Capicúa!", "the last tile fitted both ends, 25."),
        (
            about_to_complete_a_corrido,
            "Pase corrido!",
            "Computer Toucan and Computer Parrot score 25.",
        ),
    ],
)
def test_a_feat_gets_its_moment(new_page, position, cry, said):
    page, _ = practice_at(new_page, DOMINICAN, position, {"autoPass": False})
    page.evaluate("""() => new MutationObserver(() => {
      window.cry ??= document.querySelector(".cry")?.textContent;
    }).observe(document.querySelector(".stage"), { childList: true })""")
    play_turn(page)
    assert page.evaluate("cry") == cry
    expect(part(page, "announcer")).to_contain_text(said)


def crowded(state):
    return state.turn == 0 and len(state.board.laid) >= 36 and plays(state)


def counted(state):
    return state.round == 2 and state.turn is None


@pytest.mark.parametrize(
    ("position", "axe_on"), [(crowded, ("phone", "large")), (counted, ("tablet", "normal"))]
)
def test_double_nine_is_in_view_and_accessible(new_page, position, axe_on):
    page, _ = practice_at(new_page, CUBAN, position, {"passes": True}, **STILL)
    check_on_every_screen(page, [axe_on])


def test_someone_who_practises_while_they_wait_sees_the_table_fill(new_page):
    page = new_page(make_user())
    page.goto("/lobby/?game=partners")
    page.get_by_role("button", name="Find a Match").click()
    page.get_by_role("button", name="Practise while you wait").click()
    banner = page.get_by_role("complementary", name="Your table")
    expect(page.locator(".held")).to_have_count(7)
    expect(banner).to_contain_text("1 of 4 seats")
    client_of(make_user()).post("/lobby/find/", {"game": "partners"})
    expect(banner).to_contain_text("2 of 4 seats")
