"""What holds for every computer in every game."""

import random
from dataclasses import replace

import pytest

from games.bots import LEVELS, advise, choose_move
from games.bots.arena import Contest
from games.engine import GAMES, rules_of, view_for
from tests.games.bots.positions import choices, live_states, spread, varied_states, with_a_choice
from tests.support.playouts import reshuffle_hidden, view_on_turn

pytestmark = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(autouse=True)
def _no_search_fails(caplog):
    yield
    assert not caplog.get_records("call")


def some_states(game, with_choice, others):
    """So many of each kind with no options, and as many again with random ones."""
    plain = choices(game, with_choice) + spread(live_states(game, 3), others)
    varied = [state for state in varied_states(game, 24) if state.options]
    assert bool(varied) == bool(GAMES[game].offered)
    return plain + spread(with_a_choice(varied), with_choice) + spread(varied, others)


def lookalike(state, rng):
    """The same position to the seat on turn, with its own hand in another order too."""
    other = reshuffle_hidden(state, state.turn, rng)
    hands = tuple(tuple(rng.sample(hand, len(hand))) for hand in other.hands)
    return replace(other, hands=hands)


@pytest.mark.parametrize("level", LEVELS)
def test_a_move_is_legal_and_unchanged_by_what_the_seat_cannot_see(game, level):
    rng = random.Random(0)
    for seed, state in enumerate(some_states(game, 40, 15)):
        move = choose_move(view_on_turn(state), level, random.Random(seed))
        assert move in rules_of(state).legal_moves(state)
        assert choose_move(view_on_turn(lookalike(state, rng)), level, random.Random(seed)) == move


def test_a_hint_is_legal_and_unchanged_by_what_the_seat_cannot_see(game):
    rng = random.Random(0)
    for seed, state in enumerate(some_states(game, 12, 8)):
        advice = advise(view_on_turn(state), random.Random(seed))
        assert advice.move in rules_of(state).legal_moves(state)
        assert advise(view_on_turn(lookalike(state, rng)), random.Random(seed)) == advice


def test_a_seat_that_is_not_on_turn_gets_no_move(game):
    state = live_states(game, 3)[0]
    for seat in (None, (state.turn + 1) % GAMES[game].seats):
        with pytest.raises(ValueError, match="not on turn"):
            choose_move(view_for(state, seat), "medium", random.Random(0))


def test_an_unknown_level_is_refused(game):
    with pytest.raises(ValueError, match="easy, medium, expert"):
        choose_move(view_on_turn(live_states(game, 3)[0]), "master", random.Random(0))


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_the_better_levels_beat_easy(game, level):
    contest = Contest(GAMES[game], level, "easy", seed=0)
    # One round holds more luck than a long match, and so needs more of them.
    for number in range(8 if GAMES[game].goals else 80):
        contest.play_set(number)
    # The whole 95% interval, which an equal player would clear one time in twenty or less.
    assert contest.tally.interval[0] > 1 / len(GAMES[game].sides)
