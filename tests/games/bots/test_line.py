"""How computers play at tables of three and four, to an exact goal, and in another app's game."""

import random
from dataclasses import replace

import pytest

from games.bots import Reason, advise, choose_move
from games.bots.advice import advice_for
from games.bots.line.chances import match_chance
from games.bots.line.knowledge import ally_of
from games.bots.line.replies import reply_points
from games.bots.plays import distinct_moves, unseen_tiles
from games.bots.registry import built_in_strategy
from games.engine import GAMES, Move, positions, rules_of, view_for
from games.engine.line_rules import LineRules, TwoToFour
from tests.bergen.game import Bergen
from tests.games.bots.positions import (
    cut_throat_states,
    first_round,
    spread,
    tiles,
    varied_states,
    with_a_choice,
)
from tests.support.playouts import random_record, view_on_turn

CUT_THROAT = GAMES["block"].with_options({"style": "cut-throat"})


def move_of(level, state, seed=0):
    return str(choose_move(view_on_turn(state), level, random.Random(seed)))


def reason_for(state, move):
    view = view_on_turn(state)
    advice = advice_for(view, Move.parse(move), view.legal)
    return advice.reason, advice.number


def test_a_six_love_lead_lasts_only_while_someone_is_on_love():
    chance = match_chance(CUT_THROAT, "quick")
    # Seat 0 wins the next round and the match, seat 1 does, or all go back to love.
    assert [chance((5, 5, 0), seat) for seat in range(3)] == pytest.approx([4 / 9, 4 / 9, 1 / 9])
    assert chance((0, 0, 0), 0) == pytest.approx(1 / 3)
    assert chance((5, 0, 0), 0) > chance((5, 1, 0), 0) > chance((4, 1, 0), 0) > 1 / 3


def test_only_a_player_who_would_gain_by_starting_again_helps_the_one_on_love():
    def allies(*scores):
        view = view_for(replace(CUT_THROAT.start("quick"), scores=scores), 0)
        return [ally_of(view, seat) for seat in range(3)]

    assert allies(5, 1, 0) == [None, 2, None]
    assert allies(4, 4, 0) == allies(5, 0, 0) == [None] * 3


def test_a_number_that_the_player_on_love_lacks_is_covered_or_left_as_the_scores_say():
    hands = ("6-6 6-5 5-5 4-4 3-3", "0-0 1-0 1-1 2-0 2-1", "6-4 6-0 5-0 3-0 2-2")
    state = first_round("block", hands, "6-6 pass 6-4@left", seats=3, scoring="six-love")
    state = replace(state, hands=(tiles("6-5 5-4 3-2 3-1"), *state.hands[1:]))
    behind, ahead = replace(state, scores=(1, 0, 5)), replace(state, scores=(5, 0, 1))
    assert move_of("medium", behind) == "6-5@right"
    assert reason_for(behind, "6-5@right") == (Reason.HELPS_LOVE, 6)
    assert move_of("medium", ahead) == "5-4@left"
    assert reason_for(ahead, "5-4@left") == (Reason.KEEPS_ON_LOVE, 6)


def test_the_expert_lets_the_player_on_love_play_more_often_when_it_trails():
    def can_follow(state, scores):
        """Whether the next player, who is on love, has a reply to the expert's move."""
        rotated = tuple(scores[(seat - state.turn) % 3] for seat in range(3))
        state = replace(state, scores=rotated, options=CUT_THROAT.options)
        after = CUT_THROAT.apply(state, Move.parse(move_of("expert", state)))
        return any(move.tile for move in CUT_THROAT.legal_moves(after))

    late = [state for state in with_a_choice(cut_throat_states()) if len(state.board.laid) > 9]
    trailing = sum(can_follow(state, (1, 0, 5)) for state in late[:80])
    leading = sum(can_follow(state, (5, 0, 1)) for state in late[:80])
    assert trailing > leading + 5


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_a_small_score_that_ends_the_match_is_taken_over_one_that_overshoots(level):
    hands = ("6-3 1-0 1-1 2-0 2-1 2-2 4-4", "3-3 6-2 0-0 4-0 4-1 5-1 5-5")
    state = first_round("fives-and-threes", hands, "6-3")
    assert move_of(level, state) == "3-3@right"
    near = replace(state, scores=(3, 60))
    assert move_of(level, near) == "6-2@left"
    assert reason_for(state, "3-3@right") == (Reason.SCORES_POINTS, 4)
    assert reason_for(near, "6-2@left") == (Reason.WINS_MATCH, 1)
    assert reason_for(near, "3-3@right")[0] == Reason.SHEDS_DOUBLE


def test_two_ends_of_one_number_are_two_choices_if_they_count_differently():
    hands = ("5-5 3-1 1-0 1-1 2-0 2-2 5-2", "5-3 5-1 0-0 4-0 4-1 4-4 6-6")
    moves = "5-5 5-3@left 3-1@left 5-1@left"
    assert len(distinct_moves(view_on_turn(first_round("fives-and-threes", hands, moves)))) == 2
    assert len(distinct_moves(view_on_turn(first_round("draw", hands, moves)))) == 1


@pytest.mark.parametrize("game", ["all-fives", "fives-and-threes"])
def test_a_reply_is_thought_to_score_what_the_engine_would_give_it(game):
    for state in spread([each for each in varied_states(game, 24) if each.board.laid], 150):
        rules, view, seat = rules_of(state), view_on_turn(state), state.turn
        unseen = unseen_tiles(view)
        replies = (rules.plays(state.board, seat, (tile,)) for tile in unseen)
        assert reply_points(view, state.board, seat, unseen) == [
            max((rules.make(state, seat, move).events[-1].points for move in moves), default=0)
            for moves in replies
        ]


class Quintet(LineRules):
    key, rated, seats, highest_half, hand_size = "quintet", False, 5, 12, 6


class Threes(TwoToFour):
    key, rated, counts_ends, targets = "threes", False, True, {"quick": 40, "standard": 80}

    def points_for_count(self, count):
        return 0 if count % 3 else count


@pytest.mark.parametrize(
    ("rules", "levels"),
    [
        (Bergen(), ("easy", "medium")),
        (Bergen().with_options({"seats": 4, "pairs": True}), ("easy", "medium")),
        (Quintet(), ("easy", "medium")),
        (Threes().with_options({"seats": 3}), ("easy", "medium", "expert")),
    ],
)
def test_another_apps_game_has_an_expert_only_if_the_search_knows_its_rules(
    rules, levels, monkeypatch, caplog
):
    monkeypatch.setitem(GAMES, rules.key, type(rules)())
    assert built_in_strategy(rules).levels == levels
    for state in spread(with_a_choice(positions(random_record(rules, 0, timeout_rate=0.05))), 20):
        view = view_on_turn(state)
        assert all(choose_move(view, level, random.Random(0)) in view.legal for level in levels)
        assert advise(view, random.Random(0)).move in view.legal
    assert not caplog.records
