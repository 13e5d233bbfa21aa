"""The search for any line: its copy of the rules, the deals that it imagines, and that it runs."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from games.bots import choose_move
from games.bots.expert import best_move
from games.bots.line import playouts
from games.bots.line import rules as kernel
from games.bots.line.board import OVER
from games.bots.line.search import LineSearch
from games.bots.line.strategy import LineStrategy, tuning_for
from games.bots.plays import distinct_moves, unseen_tiles
from games.bots.reviewer import chance_between_rounds
from games.bots.search.encoding import CERTAIN, PLACES, TILE_CODES, TILES, mask_of, move_code
from games.bots.search.jit import row, row_of
from games.engine import GAMES, TIMEOUT, Ending, Tile, positions, rules_of, view_for
from games.engine.line_rules import rank_to_lead
from games.engine.variants.partners import FINISHES, STYLES
from tests.games.bots.positions import (
    RACES,
    first_round,
    partners_state,
    spread,
    tiles,
    varied_states,
    with_a_choice,
)
from tests.support.playouts import random_deal, random_record, random_rules, view_on_turn

#: Seat 0 leads 4-4, so 6-6 and 5-5 sleep. Seat 1 has no four.
SIX_EACH = (
    "4-4 4-0 4-1 6-0 6-1 5-0",
    "0-0 1-0 1-1 2-0 2-1 2-2",
    "4-2 4-3 3-0 3-1 3-2 3-3",
    "6-4 5-4 6-5 6-3 5-3 6-2",
)


def search_for(view, seed):
    """This search, even at a table where the site would use the one for two hands."""
    return LineSearch(view, LineStrategy(tuning_for(rules_of(view))), seed)


def true_deal(state):
    others = (hand for seat, hand in enumerate(state.hands) if seat != state.turn)
    return row_of([TILE_CODES[tile] for part in (state.pile[::-1], *others) for tile in part])


def kernel_moves(position):
    hand = position[kernel.HAND + position[kernel.TURN]]
    fitting = [kernel.fitting(position, hand, place) for place in range(4)]
    return {
        tile * PLACES + place
        for place in range(4)
        for tile in range(fitting[place].bit_length())
        if fitting[place] >> tile & 1
    }


def follow_round(state, rng, seen):
    """Play a round out in the engine and the kernel at once, from a position read part way in."""
    rules = rules_of(state)
    for _ in range(rng.choice([0, rng.randrange(20)])):
        later = rules.apply(state, rng.choice([TIMEOUT, *rules.legal_moves(state)]))
        state = state if later.turn is None else later
    search, deal = search_for(view_on_turn(state), 0), true_deal(state)
    position = search.position.copy()
    hands, held = position[kernel.HAND :][: rules.seats], position[kernel.HELD :][: rules.seats]
    hands[:] = [mask_of(hand) for hand in state.hands]
    while state.turn is not None:
        legal = rules.legal_moves(state)
        assert position[kernel.TURN] == state.turn
        assert kernel_moves(position) == {move_code(move) for move in legal if move.tile}
        picked = playouts.pick(position, rng.random() < 0.5, search.weights, row(1))
        assert picked in map(move_code, legal)
        move = rng.choice(legal)
        seen.update(["out-and-waiting"] if not state.hands[state.turn] else [])
        kernel.apply(position, move_code(move), deal)
        state = rules.apply(state, move)
        sides = position[kernel.SIDE :][: rules.seats]
        assert tuple(position[kernel.SCORE + sides]) == state.scores
        assert list(hands) == [mask_of(hand) for hand in state.hands]
        assert list(held) == [len(hand) for hand in state.hands]
        event = state.events[-1]
        seen.update([move.kind, move.place])
        seen.update(["scored" if move.tile else "corrido"] if event.points else [])
        seen.update(["overshot"] if event.overshot else [])
    assert position[kernel.TURN] == OVER
    seen.update(item.code for item in rules.reckon(state.board, state.results))
    ending, winner, *_ = state.round_result
    if ending == Ending.BLOCKED:
        seen.add((rules.in_force.get("block", len(rules.sides)), winner is None))
    seen.add(ending)
    return state


def follow_matches(matches):
    """Gives all that happened in them, so that a test can tell which rules it has met."""
    rng, seen = random.Random(0), set()
    for rules, rounds in matches:
        state = rules.start("quick")
        while state.winners is None and state.round < rounds:
            dealt = rules.deal(state, random_deal(rules, state.round + 1, rng))
            state = follow_round(dealt, rng, seen)
    return seen


BLOCKS_WON = {(sides, False) for sides in (2, 3, 4)}


@pytest.mark.parametrize(
    ("game", "met"),
    [
        ("draw", {"draw", "pass", *BLOCKS_WON}),
        ("all-fives", {"draw", "up", "down", "scored", Ending.TARGET, Ending.BLOCKED}),
        ("block", {"game", "back-to-love", (3, True), *BLOCKS_WON}),
        (
            "fives-and-threes",
            {"overshot", "going-out", "out-and-waiting", Ending.TARGET, (2, True)},
        ),
    ],
)
def test_the_kernel_follows_the_engine_with_any_seats_and_sides(game, met):
    assert follow_matches((random_rules(game, seed), 6) for seed in range(60)) >= met


def test_the_kernel_follows_the_engine_under_any_options_of_partners():
    matches = [(random_rules("partners", seed), 6) for seed in range(80)]
    # Long matches meet the rare endings: a cruzada, and a tie between two single hands.
    for block in ("blocker", "lightest"):
        options = {"scoring": "batida", "block": block, "target": 1000}
        matches.append((GAMES["partners"].with_options(options), 200))
    assert follow_matches(matches) >= {
        *("opponents-pips", "all-pips", "game", "back-to-love", "block"),
        *("capicua", "chuchazo", "corrido", "prize", "cede"),
        *(finish.code for finish in FINISHES.values()),
        *((block, tied) for block in ("team", "lightest", "blocker") for tied in (True, False)),
    }


@pytest.mark.parametrize("game", RACES)
def test_a_playout_that_ends_the_round_is_worth_the_chance_between_rounds(game):
    checked = 0
    for state in varied_states(game, 24):
        rules = rules_of(state)
        move = rules.legal_moves(state)[0]
        if (after := rules.apply(state, move)).turn is None:
            search, view = search_for(view_on_turn(state), 0), view_for(after, state.turn)
            [[worth]] = search.play_out([move_code(move)], true_deal(state).reshape(1, -1), row(1))
            chance = chance_between_rounds(view) if after.winners else search.strategy.chance(view)
            assert worth == round(CERTAIN * chance)
            checked += 1
    assert checked > 30


def sampled_hands(view, count):
    search, seats = search_for(view, 7), range(len(view.hand_counts))
    for deal in search.deal(count)[0].tolist():
        assert sorted(TILES[code] for code in deal) == unseen_tiles(view)
        held = list(zip(search.owners, deal[view.pile_count :], strict=True))
        others = (tuple(TILES[code] for owner, code in held if owner == seat) for seat in seats)
        yield tuple(view.hand if seat == view.seat else hand for seat, hand in enumerate(others))


def as_received(state, seat, hand):
    """An order in which a seat could have been dealt and drawn its tiles, to end with this hand."""
    rules, board = rules_of(state), rules_of(state).empty_board(state.round)
    lead = state.board.laid[0].tile if state.board.laid else None
    by_rank = lead and rules.opens_by_rank(state.results)
    allowed = {t for t in rules.tiles(1) if not by_rank or rank_to_lead(t) <= rank_to_lead(lead)}
    # Each slot is the tiles that it could be. Older slots allow fewer, so they choose first.
    slots, played = [allowed] * rules.hand_size, {}
    for mover, move, drew, *_ in state.events:
        if move.tile:
            board = board.lay(move.tile, move.place)
        if mover != seat or move.kind == "cede":
            continue
        free = [index for index in range(len(slots)) if index not in played]
        if move.tile:
            played[next(index for index in free if move.tile in slots[index])] = move.tile
        elif move != TIMEOUT or rules.timeout_lays_tile:
            for index in free:
                slots[index] = {t for t in slots[index] if not rules.plays(board, seat, (t,))}
        slots += [set(rules.tiles(1))] * drew
    order = []
    for index, slot in enumerate(slots):
        order.append(played.get(index) or next(t for t in hand if t in slot and t not in order))
    return order


@pytest.mark.parametrize("game", RACES)
def test_every_sampled_deal_could_have_led_to_the_position(game):
    states = varied_states(game, 24)
    undecided = [state for state in states if not state.events]
    for index, state in enumerate(spread(states, 100) + spread(undecided, 40)):
        rules = rules_of(state)
        for hands in sampled_hands(view_for(state, index % rules.seats), 2):
            orders = [as_received(state, seat, hand) for seat, hand in enumerate(hands)]
            first = tuple(tuple(order[: rules.hand_size]) for order in orders)
            drawn = [orders[e.seat].pop(rules.hand_size) for e in state.events if e.drew]
            opener = state.events[0].seat if state.events else state.turn
            again = replace(
                state,
                hands=first,
                pile=(*drawn, *state.pile),
                board=rules.empty_board(1),
                events=(),
                turn=opener,
                scores=state.results[-1].scores if state.results else (0,) * rules.seats,
            )
            if rules.opens_by_rank(state.results):
                assert rules.opener(again, first) == opener
            for _, move, *_ in state.events:
                again = rules.apply(again, move._replace(kind="play") if move.tile else move)
            assert again.turn == state.turn


def held_by(seat, view):
    return Counter(tile for hands in sampled_hands(view, 600) for tile in hands[seat])


@pytest.mark.parametrize("no_play", ["pass", "timeout"])
def test_a_pass_and_a_forced_lead_rule_out_their_tiles_and_no_others(no_play):
    view = view_on_turn(partners_state(SIX_EACH, f"4-4 {no_play}", hand=6))
    dealt = set(unseen_tiles(view)) - set(tiles("6-6 5-5"))
    assert set(held_by(0, view)) == set(held_by(3, view)) == dealt
    assert set(held_by(1, view)) == {tile for tile in dealt if 4 not in tile}


#: Seat 0 leads 4-4, so 6-6 and 5-5 began in the pile. Seat 1 has no four.
FIVE_EACH = ("4-4 4-0 4-1 6-0 6-1", "0-0 1-0 1-1 2-0 2-1", "4-2 4-3 3-0 3-1 3-2")


@pytest.mark.parametrize("no_play", ["draw", "timeout"])
def test_a_draw_and_a_forced_lead_speak_only_of_the_tiles_held_then(no_play):
    options = {"seats": 3, "first_lead": "double"}
    state = first_round("draw", FIVE_EACH, f"4-4 {no_play}", "6-3", **options)
    sampled = list(sampled_hands(view_for(state, 0), 1500))
    unlikely = set(tiles("6-6 5-5 6-4 5-4 4-3 4-2"))
    assert {len(unlikely.intersection(hands[1])) for hands in sampled} == {0, 1}
    assert unlikely < {tile for hands in sampled for tile in hands[1]}
    assert all(set(tiles("6-6 5-5")).isdisjoint(hands[2]) for hands in sampled)


def test_between_two_a_timeout_rules_nothing_out():
    state = first_round("draw", FIVE_EACH[:2], "4-4 timeout", "6-3", hand=5)
    sampled = sampled_hands(view_for(state, 0), 600)
    assert max(sum(4 in tile for tile in hands[1]) for hands in sampled) > 1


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
