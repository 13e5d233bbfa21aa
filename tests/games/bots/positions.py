"""Seeded and hand-built positions for the computers' tests."""

from functools import cache

from games.engine import GAMES, Deal, Move, Record, RoundRecord, Tile, positions, replay
from tests.support.playouts import random_record


@cache
def live_states(game, matches, timeout_rate=0.08):
    """Every position with a seat on turn, in some random matches."""
    records = (random_record(game, seed, timeout_rate=timeout_rate) for seed in range(matches))
    return [state for record in records for state in positions(record) if state.turn is not None]


def spread(states, count):
    return states[:: max(len(states) // count, 1)]


def choices(game, count):
    """About `count` positions with more than one legal move."""
    states = live_states(game, 20 if game == "duel" else 3)
    return spread([state for state in states if len(GAMES[game].legal_moves(state)) > 1], count)


def tiles(text):
    return tuple(map(Tile.parse, text.split()))


def line_record(game, first, second, moves, pile=""):
    """One round of a two-seat game. The tiles not named follow `pile` in the pile."""
    rules, hands = GAMES[game], (tiles(first), tiles(second))
    named = (*hands[0], *hands[1], *tiles(pile))
    rest = tuple(tile for tile in rules.tiles(1) if tile not in named)
    played = RoundRecord(Deal(hands, tiles(pile) + rest), tuple(map(Move.parse, moves.split())))
    return Record(game, "quick" if rules.goals else "", (played,))


def line_state(*args, **kwargs):
    return replay(line_record(*args, **kwargs))
