"""Seeded and hand-built positions for the computers' tests."""

from functools import cache
from itertools import islice

from games.engine import (
    GAMES,
    Deal,
    Move,
    Record,
    RoundRecord,
    Tile,
    positions,
    replay,
    rules_of,
)
from games.engine.line_rules import Race
from games.engine.notation import CEDE
from tests.support.playouts import random_record, random_rules

#: The games on a line that have options.
RACES = [game for game, rules in GAMES.items() if isinstance(rules, Race)]


@cache
def live_states(game, matches, timeout_rate=0.08):
    """Every position with a seat on turn, in some random matches."""
    records = (random_record(game, seed, timeout_rate=timeout_rate) for seed in range(matches))
    return [state for record in records for state in positions(record) if state.turn is not None]


@cache
def varied_states(game, matches):
    """The same, early in matches that each have random options. The first has none."""
    found = []
    for seed in range(matches):
        rules = random_rules(game, seed)
        if rules.options or not seed:
            states = islice(positions(random_record(rules, seed, timeout_rate=0.08)), 160)
            found += [state for state in states if state.turn is not None]
    return found


@cache
def cut_throat_states():
    """Positions of cut-throat for three in which just one player is on love."""
    rules = GAMES["block"].with_options({"style": "cut-throat", "target": 3})
    states = (state for seed in range(6) for state in positions(random_record(rules, seed)))
    return [state for state in states if state.turn is not None and state.scores.count(0) == 1]


@cache
def leads_to_cede(matches):
    rules = GAMES["partners"].with_options({"lead": "pair", "target": 80})
    states = (state for seed in range(matches) for state in positions(random_record(rules, seed)))
    return [state for state in states if CEDE in rules.legal_moves(state)]


def with_a_choice(states):
    return [state for state in states if len(rules_of(state).legal_moves(state)) > 1]


def spread(states, count):
    return states[:: max(len(states) // count, 1)]


def choices(game, count):
    """About `count` positions with more than one legal move."""
    states = live_states(game, 20 if game == "duel" else 3)
    return spread(with_a_choice(states), count)


def tiles(text):
    return tuple(map(Tile.parse, text.split()))


def line_record(game, first, second, moves, pile=""):
    """One round of a two-seat game. The tiles not named follow `pile` in the pile."""
    rules, hands = GAMES[game], (tiles(first), tiles(second))
    named = (*hands[0], *hands[1], *tiles(pile))
    rest = tuple(tile for tile in rules.tiles(1) if tile not in named)
    played = RoundRecord(Deal(hands, tiles(pile) + rest), tuple(map(Move.parse, moves.split())))
    return Record(game, "quick" if rules.goals else "", (played,))


def first_round(game, hands, moves, pile="", **options):
    """A position early in a match. The tiles not named follow `pile` in the pile."""
    rules, dealt = GAMES[game].with_options(options), tuple(map(tiles, hands))
    named = tiles(" ".join([*hands, pile]))
    rest = tuple(tile for tile in rules.tiles(1) if tile not in named)
    played = RoundRecord(Deal(dealt, tiles(pile) + rest), tuple(map(Move.parse, moves.split())))
    return replay(Record(game, "quick", (played,), options=rules.options))


def partners_state(hands, moves, **options):
    return first_round("partners", hands, moves, **options)


def line_state(*args, **kwargs):
    return replay(line_record(*args, **kwargs))
