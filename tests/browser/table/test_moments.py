"""The moments: each is shown, and none of them gets in the way of play."""

import pytest
from playwright.sync_api import expect

from games.engine import GAMES, positions, rules_of
from games.models import Kind
from tests.browser.table.arranging import is_between_rounds, plays, practice_at, record_until
from tests.browser.table.seeing import settle
from tests.browser.table_page import PHONE, open_table, part, play_turn
from tests.support.matches import make_user, new_match, play_record, reload, user_at
from tests.support.replays import played_out

BY_HAND = {"autoPass": False}

#: Holds every moment at its start, so that a test can look at it however slow the machine is.
HOLD_MOMENTS = """{
  const { animate } = Element.prototype;
  Element.prototype.animate = function (keyframes, timing) {
    const animation = animate.call(this, keyframes, timing);
    if (timing.fill || this.closest(".stage")) animation.pause();
    return animation;
  };
}"""
BOXES = """(all) => all.map((one) => JSON.stringify(one.getBoundingClientRect()))"""
#: Whether something is over an element, at that share of its own time.
IS_OVER = """(node, [share, selector]) => {
  const [animation] = node.getAnimations();
  const { delay, duration } = animation.effect.getTiming();
  animation.currentTime = delay + duration * share;
  const own = node.getBoundingClientRect();
  const other = document.querySelector(selector).getBoundingClientRect();
  const [x, y] = [own.x + own.width / 2, own.y + own.height / 2];
  return x >= other.left && x <= other.right && y >= other.top && y <= other.bottom;
}"""
MOVING = """() => document.getAnimations().filter(({ effect }) => effect.getKeyframes().some(
  (frame) => ["transform", "translate", "scale", "rotate"].some((name) => name in frame)
)).length"""


@pytest.fixture
def held_page(new_page):
    def open_page(*arguments, **context):
        page = new_page(*arguments, **PHONE | context)
        page.add_init_script(HOLD_MOMENTS)
        return page

    return open_page


def on_stage(page, selector="*"):
    return page.locator(f".stage > {selector}")


def deal_again(page):
    """In round 3 of a game for two whose lead rotates, seat 0 opens."""
    part(page, "continue").click()
    expect(page.locator(".held.is-playable")).to_have_count(7)


def after_two_rounds(state):
    return is_between_rounds(state) and state.round == 2


def test_a_deal_moves_nothing_and_lets_a_move_be_made_under_it(held_page):
    page, match = practice_at(held_page, "draw", after_two_rounds)
    expect(on_stage(page)).to_have_count(0)
    deal_again(page)
    expect(on_stage(page, ".tile-back")).to_have_count(28)
    assert on_stage(page, ".tile-back").first.evaluate(IS_OVER, [0.3, ".board"])
    assert on_stage(page, ".tile-back").first.evaluate(IS_OVER, [0.99, ".held"])
    play_turn(page)
    assert reload(match).state.events[0].seat == 0


def test_a_player_on_the_clock_sees_their_tiles_at_once_where_they_will_stay(held_page):
    page, _ = practice_at(held_page, "draw", after_two_rounds, clocked=True)
    deal_again(page)
    expect(on_stage(page, ".tile-back").first).to_be_attached()
    expect(page.locator(".held").last).to_have_css("opacity", "1")
    fixtures = page.locator(".held, .seat, .board, .prompt")
    during = fixtures.evaluate_all(BOXES)
    settle(page)
    expect(on_stage(page)).to_have_count(0)
    assert fixtures.evaluate_all(BOXES) == during


def about_to_pass(state):
    return state.turn == 0 and not plays(state)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_pass_is_a_knock_which_may_be_still(held_page, motion):
    page, _ = practice_at(held_page, "block", about_to_pass, BY_HAND, reduced_motion=motion)
    play_turn(page)
    expect(on_stage(page, ".knock").first).to_be_attached()
    assert (page.evaluate(MOVING) == 0) == (motion == "reduce")


def replay_before(page_for, game, wanted):
    """Seat 0's replay, just before the first position that `wanted` accepts, and that position."""
    match, record = played_out(game)
    position, state = next((at, one) for at, one in enumerate(positions(record)) if wanted(one))
    page = page_for(user_at(match, 0))
    page.goto(f"/matches/{match.id}/replay/?move={position - 1}")
    expect(part(page, "board")).to_have_attribute("aria-busy", "false")
    return page, position, state


def step(page, key, position):
    page.keyboard.press(key)
    expect(page.locator(".table")).to_have_attribute("data-version", str(position))


def seat_1_scores(state):
    return state.turn == 0 and state.events and state.events[-1].points


def test_a_tile_comes_from_its_seat_and_its_points_go_there_until_a_jump(held_page):
    page, position, state = replay_before(held_page, "all-fives", seat_1_scores)
    step(page, "ArrowRight", position)
    assert page.locator(".is-last").evaluate(IS_OVER, [0, ".seat[data-seat='1']"])
    points = on_stage(page, ".points")
    expect(points).to_have_text(f"+{state.events[-1].points}")
    assert points.evaluate(IS_OVER, [0.3, ".board"])
    assert points.evaluate(IS_OVER, [0.95, ".seat[data-seat='1'] .seat-score"])
    step(page, "ArrowLeft", position - 1)
    expect(page.locator(".stage > *, .tile-cover")).to_have_count(0)


def about_to_go_out(state):
    return state.turn == 0 and len(state.hands[0]) == 1 and plays(state)


def after(state):
    return rules_of(state).apply(state, plays(state)[0])


def about_to_win_a_round(state):
    return about_to_go_out(state) and after(state).winners is None


def test_the_hands_are_turned_over_and_counted_and_continue_does_not_wait(held_page):
    page, match = practice_at(
        held_page, GAMES["block"].with_options({"seats": 3}), about_to_win_a_round
    )
    state = after(match.state)
    play_turn(page)
    result = state.results[-1]
    expect(page.locator(".counted-pips b:last-child")).to_have_text(
        [str(result.pips[seat]) for seat in (2, 1)]
    )
    expect(page.locator(".counted-hand .tile-cover")).to_have_count(sum(map(len, state.hands)))
    expect(on_stage(page, ".points")).to_have_text(f"+{result.awarded[0]}")
    part(page, "continue").click()
    expect(page.locator(".held")).to_have_count(5)
    expect(page.locator(".counted-hand")).to_have_count(0)


def test_a_win_is_celebrated_by_the_winner_alone_and_only_once(held_page):
    people = [make_user(), make_user()]
    match = new_match("duel", people, kind=Kind.PRIVATE, clocked=False)
    match = play_record(match, record_until("duel", about_to_go_out))
    winner, loser = (open_table(held_page(user_at(match, seat)), match) for seat in (0, 1))
    play_turn(winner)
    expect(on_stage(winner, ".wreath .cry")).to_have_text("You win!")
    expect(on_stage(winner, ".confetti").first).to_be_attached()
    part(winner, "replay").click(trial=True)
    expect(part(loser, "summary")).to_be_visible()
    # A Duel's hands stay secret, too.
    expect(loser.locator(".wreath, .confetti, .counted-hand")).to_have_count(0)
    open_table(winner, match)
    expect(winner.locator(".wreath, .confetti")).to_have_count(0)


def test_less_motion_means_no_deal_and_no_shower(held_page):
    page, _ = practice_at(held_page, "draw", after_two_rounds, reduced_motion="reduce")
    deal_again(page)
    assert (on_stage(page).count(), page.evaluate(MOVING)) == (0, 0)
    page, _ = practice_at(held_page, "duel", about_to_go_out, reduced_motion="reduce")
    play_turn(page)
    assert (on_stage(page).count(), page.evaluate(MOVING)) == (0, 0)
