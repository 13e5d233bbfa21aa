"""Counts, an exact goal, a pair's score and a ceded lead."""

import re

from playwright.sync_api import expect

from games.engine import CEDE, GAMES, rules_of, view_for
from games.engine.wire import own_part
from tests.browser.table.arranging import is_between_rounds, plays, practice_at
from tests.browser.table.seeing import check_on_every_screen
from tests.browser.table_page import PHONE, end, held, match_is_over, part, play_until, version
from tests.support.matches import reload

STILL = {"reduced_motion": "reduce"}
BY_HAND = {"autoPass": False}
PAIRS = {"seats": 4, "pairs": True}
ALL_FIVES_IN_PAIRS = GAMES["all-fives"].with_options(PAIRS | {"target": 40})
TO_FIFTEEN = GAMES["fives-and-threes"].with_options({"target": 15})
FIVES_AND_THREES = GAMES["fives-and-threes"]
JAMAICAN = GAMES["partners"].with_options({"style": "jamaican", "target": 2})


def just_dealt(state):
    return not state.events


def front_pegs(page):
    return page.locator(".peg.is-front").evaluate_all("(all) => all.map((p) => +p.dataset.score)")


def test_a_whole_match_of_all_fives_in_pairs(new_page):
    page, match = practice_at(new_page, ALL_FIVES_IN_PAIRS, just_dealt, **PHONE, **STILL)
    expect(page.locator(".cribbage, link[href*=cribbage], script[src*=cribbage]")).to_have_count(0)
    play_until(page, match_is_over)
    state = reload(match).state
    ours, theirs = state.scores[:2]
    expect(part(page, "headline")).to_have_text(
        "Your side wins!" if 0 in state.winners else re.compile(" and .* win$")
    )
    high, low = max(ours, theirs), min(ours, theirs)
    expect(part(page, "reason")).to_contain_text(f"First to 40, by {high} to {low}.")
    expect(page.locator(".score-sheet thead th")).to_have_text(["Round", "Us", "Them"])
    expect(page.locator(".score-sheet tfoot td")).to_have_text([str(ours), str(theirs)])


def test_a_whole_match_of_fives_and_threes_ends_on_the_goal(new_page):
    page, match = practice_at(new_page, TO_FIFTEEN, just_dealt, BY_HAND, **PHONE, **STILL)
    assert front_pegs(page) == [0, 0]
    play_until(page, match_is_over)
    scores = reload(match).state.scores
    assert max(scores) == 15
    assert front_pegs(page) == list(scores)
    expect(part(page, "reason")).to_contain_text(f"First to exactly 15, by 15 to {min(scores)}.")
    expect(part(page, "summary")).not_to_contain_text("pip")


def after_fifteen(state):
    return state.turn == 0 and plays(state) and state.board.count == 15 and state.round == 2


def test_a_count_shows_what_it_scores_for_beside_the_pegs(new_page):
    page, match = practice_at(new_page, FIVES_AND_THREES, after_fifteen, **PHONE, **STILL)
    expect(page.locator(".count-worth")).to_have_text("5 threes + 3 fives = 8")
    need = 61 - match.state.scores[0]
    expect(page.get_by_role("img", name=f"You need exactly {need} to finish.")).to_be_visible()
    check_on_every_screen(page, [("phone", "large")])


def overshooting(state):
    return own_part(view_for(state, 0))["overshooting"]


def overshoots_on_one_end_of_two(state):
    moves, lost = plays(state) if state.turn == 0 else [], overshooting(state)
    is_one_tile = len(moves) == 2 and moves[0].tile == moves[1].tile
    return is_one_tile and len(lost) == 1 and len(state.hands[0]) > 1


def overshoots_whatever_it_does(state):
    return len(overshooting(state)) == 1 and len(plays(state)) == 1


def test_an_overshoot_is_marked_before_the_move_and_explained_after_it(new_page):
    page, match = practice_at(new_page, TO_FIFTEEN, overshoots_on_one_end_of_two, **STILL)
    ((move, points),) = overshooting(match.state).items()
    tile, place = move.split("@")
    expect(part(page, "status")).to_contain_text(f"you need {15 - match.state.scores[0]},")
    expect(page.locator("[data-overshoot]")).to_have_count(0)
    held(page, tile).click()
    expect(page.locator("[data-overshoot]")).to_have_count(1)
    expect(end(page, place)).to_have_attribute("data-overshoot", f"+{points}")
    end(page, place).click()
    expect(part(page, "announcer")).to_contain_text(f"That would score {points}, which overshoots")
    expect(page.locator(".moves")).to_contain_text("and overshot")

    page, match = practice_at(new_page, TO_FIFTEEN, overshoots_whatever_it_does, **STILL)
    (points,) = overshooting(match.state).values()
    warned = page.get_by_role("button", name="playable, but overshoots")
    expect(warned).to_have_attribute("data-overshoot", f"+{points}")


def may_cede(state):
    return state.turn == 0 and CEDE in rules_of(state).legal_moves(state)


def test_the_lead_is_left_to_a_partner_only_when_asked(new_page):
    def with_a_clock_of_its_own(player):
        page = new_page(player, **PHONE, **STILL)
        page.clock.install()
        return page

    page, match = practice_at(with_a_clock_of_its_own, JAMAICAN, may_cede)
    before = version(page)
    page.clock.run_for(2000)
    page.keyboard.press("d")
    page.reload()
    expect(page.locator(".table")).to_have_attribute("data-connection", "open")
    expect(page.locator(".table")).to_have_attribute("data-version", before)
    page.get_by_role("button", name="Let partner lead").tap()
    expect(part(page, "announcer")).to_contain_text("You left the lead to your partner.")
    expect(page.locator("[data-laid]").first).to_be_visible()
    ceded, led = reload(match).state.events[:2]
    assert (ceded.seat, ceded.move, led.seat) == (0, CEDE, 2)

    page, _ = practice_at(new_page, JAMAICAN, may_cede, **STILL)
    page.keyboard.press("x")
    expect(page.locator(".moves li").first).to_contain_text("gave up the lead")


def scored_both_ways(state):
    if not is_between_rounds(state) or state.round > 1:
        return False
    return 0 < state.results[0].awarded[0] < state.scores[0]


def test_the_first_summary_explains_its_sum_and_its_pips(new_page):
    page, match = practice_at(new_page, "all-fives", scored_both_ways, **PHONE, **STILL)
    at_end = match.state.results[0].awarded[0]
    in_play = match.state.scores[0] - at_end
    expect(page.locator(".summary .sheet-note")).to_have_text(
        f"{in_play} + {at_end} is {in_play} scored in play, and {at_end} at the round’s end."
    )
    expect(page.locator(".counting")).to_contain_text("Pips are the dots on a tile")
