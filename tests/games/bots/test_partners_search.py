"""The Partners search: its copy of the rules, the deals that it imagines, and that it runs."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from games.bots import choose_move
from games.bots.expert import best_move, search_for
from games.bots.line.rules import OVER
from games.bots.partners import playouts as partners_playouts
from games.bots.partners import rules as partners_rules
from games.bots.partners.rules import HAND, SCORE, TURN
from games.bots.plays import distinct_moves, unseen_tiles
from games.bots.reviewer import chance_between_rounds
from games.bots.search.encoding import CERTAIN, PLACES, TILES, mask_of, move_code
from games.bots.search.jit import row, row_of
from games.engine import GAMES, TIMEOUT, Ending, Tile, positions, rules_of, view_for
from games.engine.variants.partners import FINISHES, STYLES
from tests.games.bots.positions import partners_state, spread, tiles, varied_states, with_a_choice
from tests.support.playouts import random_deal, random_record, random_rules, view_on_turn

#: Seat 0 leads 4-4, so 6-6 and 5-5 sleep. Seat 1 has no four.
SIX_EACH = (
    "4-4 4-0 4-1 6-0 6-1 5-0",
    "0-0 1-0 1-1 2-0 2-1 2-2",
    "4-2 4-3 3-0 3-1 3-2 3-3",
    "6-4 5-4 6-5 6-3 5-3 6-2",
)


def true_position(search, state):
    position = search.position.copy()
    position[HAND : HAND + 4] = [mask_of(hand) for hand in state.hands]
    return position


def kernel_moves(position):
    hand = position[HAND + position[TURN]]
    fitting = [partners_rules.fitting(position, hand, place) for place in (0, 1)]
    return {
        tile * PLACES + place
        for place in (0, 1)
        for tile in range(55)
        if fitting[place] >> tile & 1
    }


def follow_round(state, rng, seen):
    """Play a round out in the engine and the kernel at once, from a position read part way in."""
    rules = rules_of(state)
    for _ in range(rng.choice([0, rng.randrange(20)])):
        later = rules.apply(state, rng.choice([TIMEOUT, *rules.legal_moves(state)]))
        state = state if later.turn is None else later
    search = search_for(view_on_turn(state), 0)
    position = true_position(search, state)
    while state.turn is not None:
        legal = rules.legal_moves(state)
        assert position[TURN] == state.turn
        assert kernel_moves(position) == {move_code(move) for move in legal if move.tile}
        picked = partners_playouts.pick(position, rng.random() < 0.5, search.weights, row(1))
        assert picked in map(move_code, legal)
        move = rng.choice(legal)
        partners_rules.apply(position, move_code(move))
        state = rules.apply(state, move)
        assert tuple(position[SCORE : SCORE + 2]) * 2 == state.scores
        assert list(position[HAND : HAND + 4]) == [mask_of(hand) for hand in state.hands]
        seen.update(["corrido"] if state.events[-1].points else [])
    assert position[TURN] == OVER
    seen.update(item.code for item in rules.reckon(state.board, state.results))
    if state.round_result.ending == Ending.BLOCKED:
        seen.add((rules.in_force["block"], state.round_result.winner is None))
    return state


def test_the_kernel_follows_the_engine_under_any_options():
    rng, seen = random.Random(0), set()
    # One long match meets the rare endings: a cruzada, and a tie between two single hands.
    long = GAMES["partners"].with_options({"scoring": "batida", "block": "blocker", "target": 1000})
    matches = [(random_rules("partners", seed), 6) for seed in range(110)] + [(long, 250)]
    for rules, rounds in matches:
        state = rules.start("quick")
        while state.winners is None and state.round < rounds:
            dealt = rules.deal(state, random_deal(rules, state.round + 1, rng))
            state = follow_round(dealt, rng, seen)
    assert seen == {
        *("opponents-pips", "all-pips", "game", "back-to-love", "block"),
        *("capicua", "chuchazo", "corrido", "prize"),
        *(finish.code for finish in FINISHES.values()),
        *((block, tied) for block in ("team", "lightest", "blocker") for tied in (True, False)),
    }


def test_a_playout_that_ends_the_round_is_worth_the_chance_between_rounds():
    checked = 0
    for state in varied_states("partners", 24):
        rules = rules_of(state)
        move = rules.legal_moves(state)[0]
        if (after := rules.apply(state, move)).turn is None:
            others = (hand for seat, hand in enumerate(state.hands) if seat != state.turn)
            deal = row_of([TILES.index(tile) for part in (state.pile, *others) for tile in part])
            search = search_for(view_on_turn(state), 0)
            [[worth]] = search.play_out([move_code(move)], deal.reshape(1, -1), row(1))
            assert worth == round(CERTAIN * chance_between_rounds(view_for(after, state.turn)))
            checked += 1
    assert checked > 50


def sampled_hands(view, count):
    search = search_for(view, 7)
    for deal in search.deal(count)[0].tolist():
        assert sorted(TILES[code] for code in deal) == unseen_tiles(view)
        held = list(zip(search.owners, deal[view.pile_count :], strict=True))
        others = (tuple(TILES[code] for owner, code in held if owner == seat) for seat in range(4))
        yield tuple(view.hand if seat == view.seat else hand for seat, hand in enumerate(others))


def test_every_sampled_deal_could_have_led_to_the_position():
    states = varied_states("partners", 24)
    undecided = [state for state in states if not state.events]
    for index, state in enumerate(spread(states, 100) + spread(undecided, 40)):
        rules, view = rules_of(state), view_for(state, index % 4)
        for hands in sampled_hands(view, 3):
            first = tuple(
                (*hand, *(e.move.tile for e in state.events if e.move.tile and e.seat == seat))
                for seat, hand in enumerate(hands)
            )
            opener = state.events[0].seat if state.events else state.turn
            again = replace(state, hands=first, board=rules.empty_board(1), events=(), turn=opener)
            if rules.opens_by_rank(state.results):
                assert rules.opener(again, first) == opener
            for _, move, *_ in state.events:
                kind = "play" if move.tile else "pass"
                again = rules.apply(again, move._replace(kind=kind))
            assert again.turn == state.turn


def held_by(seat, view):
    return Counter(tile for hands in sampled_hands(view, 600) for tile in hands[seat])


@pytest.mark.parametrize("no_play", ["pass", "timeout"])
def test_a_pass_and_a_forced_lead_rule_out_their_tiles_and_no_others(no_play):
    view = view_on_turn(partners_state(SIX_EACH, f"4-4 {no_play}", hand=6))
    dealt = set(unseen_tiles(view)) - set(tiles("6-6 5-5"))
    assert set(held_by(0, view)) == set(held_by(3, view)) == dealt
    assert set(held_by(1, view)) == {tile for tile in dealt if 4 not in tile}


def test_a_choice_says_something_of_a_hand_and_the_clocks_play_is_not_read_as_one():
    def heavier_held(move):
        view = view_on_turn(partners_state(SIX_EACH, f"4-4 pass {move} 6-4@right", hand=6))
        assert view.board.laid[1].tile == Tile(4, 2)
        return held_by(2, view)[Tile(5, 4)]

    assert 0 < heavier_held("4-2@left") < 0.8 * heavier_held("timeout")


@pytest.mark.parametrize("style", STYLES)
def test_the_expert_plays_the_move_that_its_search_finds(style, caplog):
    rules = GAMES["partners"].with_options({"style": style, "target": 2})
    records = (random_record(rules, seed) for seed in range(3))
    states = with_a_choice(state for record in records for state in positions(record))
    differed = 0
    for view in map(view_on_turn, spread(states, 15)):
        found = best_move(view, distinct_moves(view), random.Random(0).getrandbits(63))
        assert choose_move(view, "expert", random.Random(0)) == found
        differed += found != choose_move(view, "medium", random.Random(0))
    assert differed
    assert not caplog.records
