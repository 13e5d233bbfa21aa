"""Sampled deals agree with the history, and assume no more than it shows."""

from collections import Counter
from dataclasses import replace

import pytest

from games.bots.expert import search_for
from games.bots.line.knowledge import Knowledge, never_dealt
from games.bots.plays import unseen_tiles
from games.bots.search.encoding import TILES
from games.engine import GAMES, TIMEOUT, Tile, rules_of, view_for
from games.engine.notation import STOPS
from tests.games.bots.positions import line_state, live_states, spread, tiles
from tests.support.playouts import view_on_turn

OURS = "6-6 6-5 6-4 5-5 5-4 4-4 3-3"
NO_SIXES = "0-0 1-0 1-1 2-0 2-1 2-2 3-0"


def sampled_hands(view, count):
    """For each deal, the other seats' hands."""
    deals, _ = search_for(view, 7).deal(count)
    for deal in deals.tolist():
        assert sorted(TILES[code] for code in deal) == unseen_tiles(view)
        held = iter(deal[view.pile_count :])
        yield {
            seat: [TILES[next(held)] for _ in range(size)]
            for seat, size in enumerate(view.hand_counts)
            if seat != view.seat
        }


def lacks_by_seat(view):
    """For each tile of each hand, oldest first, the numbers that the history rules out."""
    rules = rules_of(view)
    board = rules.empty_board(view.round)
    hands = [[set()] * rules.hand_size for _ in range(rules.seats)]
    for seat, move, drew, *_ in view.events:
        hand = hands[seat]
        if move.tile:
            hand.remove(next(lack for lack in hand if lack.isdisjoint(move.tile)))
            board = rules.lay(board, seat, move.tile, move.place)
        elif move not in STOPS:
            if move != TIMEOUT or (board.kind == "line" and rules.timeout_lays_tile):
                ends = board.ends.values()
                wanted = {end for end in ends if rules.plays(board, seat, (Tile(end, end),))}
                hand[:] = [lack | wanted for lack in hand]
            if drew:
                hand.append(set())
            elif board.kind == "trains":
                board = replace(board, markers=board.markers | {seat}, runner=None)
    return hands


def can_fill(lacks, hand):
    """Older slots lack more, so each can take any tile that is left and fits."""
    left = list(hand)
    for lack in lacks:
        fitting = [tile for tile in left if lack.isdisjoint(tile)]
        if not fitting:
            return False
        left.remove(fitting[0])
    return not left


@pytest.mark.parametrize("game", GAMES)
def test_the_true_hands_and_every_sampled_hand_agree_with_the_evidence(game):
    informative = 0
    for state in spread(live_states(game, 20 if game == "duel" else 3), 80):
        view = view_on_turn(state)
        lacks = lacks_by_seat(view)
        assert all(map(can_fill, lacks, state.hands))
        if view.board.kind == "line":
            dealt = set(unseen_tiles(view)) - never_dealt(view)
            for seat, possible in Knowledge(view).possible.items():
                assert possible == set(filter(lacks[seat][-1].isdisjoint, dealt))
        for hands in sampled_hands(view, 10):
            assert all(can_fill(lacks[seat], hand) for seat, hand in hands.items())
            informative += any(any(lacks[seat]) for seat in hands)
    assert informative > 100


def sixes_held(moves, pile):
    view = view_for(line_state("draw", OURS, NO_SIXES, moves, pile), 0)
    return Counter(sum(6 in tile for tile in hands[1]) for hands in sampled_hands(view, 500))


def test_a_draw_rules_a_number_out_of_the_tiles_held_then():
    assert set(sixes_held("6-6 draw draw 6-3@left", "3-1 6-3")) == {0}


def test_a_tile_drawn_later_may_carry_the_number():
    moves = "6-6 draw 6-3@left 3-3@left timeout 3-0@left"
    assert set(sixes_held(moves, "6-3 3-1")) == {0, 1}


def test_a_timeout_rules_nothing_out():
    assert max(sixes_held("6-6 timeout", "3-1")) >= 3
    view = view_for(line_state("draw", OURS, NO_SIXES, "6-6 timeout", "3-1"), 0)
    assert Knowledge(view).possible[1] == set(unseen_tiles(view))


def test_opening_a_duel_shows_that_the_other_hand_has_no_higher_double():
    view = view_on_turn(line_state("duel", "3-3 6-5 6-4 6-3 5-4 5-3 4-3", NO_SIXES, ""))
    held = {tile for hands in sampled_hands(view, 300) for tile in hands[1]}
    assert held == set(unseen_tiles(view)) - set(tiles("4-4 5-5 6-6"))


def test_an_opponent_who_opened_a_duel_has_a_higher_double():
    state = line_state("duel", "5-5 6-5 6-4 6-3 5-4 5-3 4-3", "6-6 0-0 1-0 1-1 2-0 2-1 3-0", "3-0")
    assert all(Tile(6, 6) in hands[1] for hands in sampled_hands(view_on_turn(state), 300))


def test_opening_a_duel_with_no_double_shows_a_lighter_hand_however_few_there_are():
    ours, theirs = "4-3 5-2 6-0 6-1 5-1 4-2 5-3", "1-0 2-0 2-1 3-0 3-1 4-0 3-2"
    view, claim = view_on_turn(line_state("duel", ours, theirs, "")), GAMES["duel"].claim_to_open
    assert view.seat == 0
    assert all(claim(hands[1]) < claim(view.hand) for hands in sampled_hands(view, 100))


def test_a_light_play_makes_heavier_playable_tiles_less_likely_but_not_impossible():
    state = line_state("draw", "6-6 5-5 5-4 4-4 3-3 4-3 5-3", "6-0 " + NO_SIXES[4:], "6-6 6-0@left")
    held = Counter(tile for hands in sampled_hands(view_on_turn(state), 2000) for tile in hands[1])
    assert 0 < held[Tile(6, 5)] < 0.6 * held[Tile(5, 2)]
