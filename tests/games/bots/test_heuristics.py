import random

from games.bots import choose_move
from games.bots.levels import baseline_move
from games.bots.plays import distinct_moves
from games.bots.trains.strategy import best_run
from games.engine import GAMES, Move
from games.engine.notation import full_set
from tests.games.bots.positions import line_state, tiles
from tests.support.playouts import view_on_turn

OPENER = "6-4 0-0 1-1 2-2 3-3 5-5 2-0"


def test_the_baseline_takes_the_highest_score_and_then_the_heaviest_tile():
    hand = "6-5 6-1 1-0 2-1 3-0 3-1 3-2"
    for game, move in (("draw", "6-5@left"), ("all-fives", "6-1@left")):
        assert str(baseline_move(view_on_turn(line_state(game, OPENER, hand, "6-4")))) == move


def test_medium_sheds_a_double_and_easy_sometimes_forgets_to():
    view = view_on_turn(line_state("draw", OPENER, "6-6 6-1 6-3 1-0 2-1 3-0 3-2", "6-4"))
    double = Move.parse("6-6@left")
    assert choose_move(view, "medium", random.Random(0)) == double
    assert {choose_move(view, "easy", random.Random(seed)) for seed in range(30)} > {double}


def test_equal_ends_are_one_choice_unless_they_count_differently():
    opener, hand = "4-4 4-1 4-2 0-0 1-1 2-2 3-3", "4-3 4-0 1-0 2-0 3-0 5-5 6-6"
    assert len(distinct_moves(view_on_turn(line_state("draw", opener, hand, "4-4")))) == 2
    opener, hand = "4-4 2-1 4-2 0-0 1-1 2-2 3-3", "4-1 4-0 1-0 2-0 3-0 5-5 6-6"
    moves = "4-4 4-1@left 2-1@left 2-0@left 0-0@left 4-0@left"
    assert len(distinct_moves(view_on_turn(line_state("draw", opener, hand, moves)))) == 1
    assert len(distinct_moves(view_on_turn(line_state("all-fives", opener, hand, moves)))) == 2


def test_the_planner_takes_the_long_way_and_picks_up_doubles():
    hand = tiles("12-11 12-1 2-1 2-2 3-2 9-8")
    assert best_run(12, hand, GAMES["mexican-train"].cost_of) == tiles("12-1 2-1 2-2 3-2")


def test_the_planner_answers_for_a_huge_hand():
    run, end = best_run(12, full_set(12)[-45:], GAMES["mexican-train"].cost_of), 12
    assert len(set(run)) == len(run) > 20
    for tile in run:
        assert end in tile
        end = tile.other_half(end)
