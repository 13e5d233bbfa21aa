"""One press of Draw goes on until a tile fits."""

from playwright.sync_api import expect

from games.engine import DRAW, rules_of
from games.timing import LEAST_AFTER_A_DRAW
from tests.browser.table.arranging import Wiretap, must_draw, plays, practice_at
from tests.browser.table_page import PLAYABLE, held, open_table, part
from tests.support.matches import reload, user_at
from tests.support.programs import wait_until

STILL = {"reduced_motion": "reduce"}
#: Longer than the page's pause between two draws.
A_WHILE_MS = 1000


def drawn_out(state):
    """How many draws seat 0 must make in a row, and the position after them."""
    count = 0
    while state.turn == 0 and DRAW in rules_of(state).legal_moves(state):
        count, state = count + 1, rules_of(state).apply(state, DRAW)
    return count, state


def third_tile_fits(state):
    count, after = drawn_out(state)
    return count == 3 and after.turn == 0 and plays(after)


def pile_runs_out(state):
    count, after = drawn_out(state)
    return count >= 2 and after.turn == 0 and not plays(after)


def one_draw_is_no_help(state):
    return must_draw(state) and len(state.pile) > 1 and not plays(drawn_out(state)[1])


def moves_sent(wire):
    return [message["move"] for message in wire.of_type("move")]


def expect_drawn(page, match, count):
    expect(page.locator(".held")).to_have_count(len(match.state.hands[0]) + count)


def stop_time(page):
    """From here the page's timers run only when the test says so."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)


def with_own_clock(page_for):
    def open_page(*arguments, **context):
        page = page_for(*arguments, **context)
        page.clock.install()
        return page

    return open_page


def test_one_press_draws_a_tile_at_a_time_and_more_presses_add_nothing(new_page):
    wire = Wiretap(with_own_clock(new_page))
    page, match = practice_at(wire, "draw", third_tile_fits, **STILL)
    stop_time(page)
    part(page, "draw").press("Enter")
    for count in (1, 2):
        expect_drawn(page, match, count)
        expect(part(page, "draw")).to_be_disabled()
        expect(part(page, "draw")).to_be_focused()
        page.keyboard.press("Enter")
        page.keyboard.press("d")
        page.clock.run_for(300)
        assert moves_sent(wire) == ["draw"] * count
        # Each draw leaves this much on the clock, and the next comes long before that is gone.
        page.clock.run_for(int(LEAST_AFTER_A_DRAW.total_seconds() * 1000 / 10))
    expect(held(page, match.state.pile[2])).to_be_focused()
    page.clock.run_for(A_WHILE_MS)
    assert moves_sent(wire) == ["draw"] * 3
    for tile in match.state.pile[:3]:
        expect(part(page, "announcer")).to_contain_text(f"You drew {tile}.")


def expect_pass_to_wait(new_page, game, wanted):
    wire = Wiretap(with_own_clock(new_page))
    page, match = practice_at(wire, game, wanted, **STILL)
    part(page, "draw").click()
    expect(part(page, "pass")).to_be_enabled()
    expect(part(page, "pass")).to_be_visible()
    page.clock.run_for(A_WHILE_MS)
    assert moves_sent(wire) == ["draw"] * drawn_out(match.state)[0]


def test_when_the_pile_runs_out_the_pass_is_the_players_own(new_page):
    expect_pass_to_wait(new_page, "draw", pile_runs_out)


def test_where_a_turn_has_one_draw_the_page_makes_no_more(new_page):
    expect_pass_to_wait(new_page, "mexican-train", one_draw_is_no_help)


def test_drawing_goes_on_after_a_dropped_socket_and_a_second_tab_only_watches(new_page):
    wire, other_wire = Wiretap(new_page), Wiretap(new_page)
    page, match = practice_at(wire, "draw", third_tile_fits, **STILL)
    other = open_table(other_wire(user_at(match, 0), **STILL), match)
    wire.holding = "move"
    part(page, "draw").click()
    wait_until(lambda: page.evaluate("true") and moves_sent(wire), "the draw that is lost")
    wire.cut()
    expect(page.locator(".table")).to_have_attribute("data-connection", "reconnecting")
    wire.holding, wire.refusing = None, False
    for each in (page, other):
        expect(each.locator(PLAYABLE)).to_have_count(1)
    assert reload(match).version == match.version + 3
    assert moves_sent(other_wire) == []
