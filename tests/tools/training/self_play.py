"""Rounds that a network plays against itself, with each of its choices played out."""

import random

import numba
import numpy as np

from games.bots.expert import search_for
from games.bots.search.encoding import PLACES, roll
from games.bots.search.jit import FEATURE_COUNT, grid, row_of
from games.bots.trains import features as train_features
from games.bots.trains import playouts as train_playouts
from games.bots.trains import rules as train_rules
from games.bots.two_hands import features as line_features
from games.bots.two_hands import playouts as line_playouts
from games.bots.two_hands import rules as line_rules
from games.engine import GAMES, view_for
from tests.support.playouts import random_rules

DEALS_AN_OPENING = 16
#: More plays than any position has.
MOST_PLAYS = 256
#: One choice in so many is made at random, so that the network also meets poor positions.
EXPLORE = 12


@numba.njit
def line_deal(position, owners, tiles):
    for owner, tile in zip(owners, tiles):  # noqa: B905 (Numba has no `strict`)
        position[line_rules.HAND + owner] |= 1 << tile


@numba.njit
def line_plays(position, scratch):
    hand = position[line_rules.HAND + position[line_rules.TURN]]
    return [
        (tile * PLACES + place, line_features.describe(position, tile, place, scratch[0]))
        for place in range(4)
        for tile in range(line_rules.SET_SIZE)
        if (hand & line_rules.fitting(position, place)) >> tile & 1
    ]


@numba.njit
def line_pick(position, network, dice, scratch):
    return line_playouts.pick(position, False, network, dice, scratch[0])


@numba.njit
def line_lead(position, seat):
    return position[line_rules.SCORE + seat] - position[line_rules.SCORE + 1 - seat]


@numba.njit
def train_deal(position, owners, tiles):
    for owner, tile in zip(owners, tiles):  # noqa: B905 (Numba has no `strict`)
        train_rules.give(position, owner, tile)


@numba.njit
def train_plays(position, scratch):
    seat, ends = position[train_rules.TURN], position[train_rules.END : train_rules.HELD]
    hand, trains = (
        train_rules.HAND + seat * train_rules.NUMBERS,
        train_rules.open_trains(position, seat),
    )
    train_features.plan(position, seat, scratch)
    return [
        (
            train_playouts.play_code(ends[train], half, train),
            train_features.describe(position, train, half),
        )
        for train in range(train_rules.TRAINS)
        for half in range(train_rules.NUMBERS)
        if trains >> train & position[hand + ends[train]] >> half & 1
    ]


@numba.njit
def train_pick(position, network, dice, scratch):
    return train_playouts.pick(position, False, network, scratch)


@numba.njit
def train_lead(position, seat):
    scores = position[train_rules.SCORE : train_rules.SCORE + position[train_rules.SEATS]]
    return (scores.sum() - scores[seat]) / (len(scores) - 1) - scores[seat]


def player(kernel_rules, give, plays_of, pick, advance, lead):
    turn, over, pile = kernel_rules.TURN, kernel_rules.OVER, kernel_rules.PILE

    @numba.njit
    def play(start, owners, deals, network, dice, scratch, features, leads, starts, filled):
        """Add a row to `features` and `leads` for each play, and note where choices start."""
        rows, choices = filled
        for index in range(len(deals)):
            deal, position = deals[index], start.copy()
            give(position, owners, deal[start[pile] :])
            while position[turn] != over and rows + MOST_PLAYS < len(leads):
                plays, move = plays_of(position, scratch), pick(position, network, dice, scratch)
                if len(plays) > 1:
                    for each, described in plays:
                        trial = position.copy()
                        advance(trial, each, deal)
                        while trial[turn] != over:
                            advance(trial, pick(trial, network, dice, scratch), deal)
                        features[rows], leads[rows] = described, lead(trial, position[turn])
                        rows += 1
                    choices += 1
                    starts[choices] = rows
                    if roll(dice, EXPLORE) == 0:
                        move = plays[roll(dice, len(plays))][0]
                advance(position, move, deal)
        return rows, choices

    return play


LINE = player(line_rules, line_deal, line_plays, line_pick, line_rules.apply, line_lead)
TRAINS = player(
    train_rules, train_deal, train_plays, train_pick, train_playouts.advance, train_lead
)


def sample(game, network, size, seed):
    """About `size` plays: their features, the lead that each ended in, and where choices start."""
    rng, dice, scratch = random.Random(seed), row_of([seed]), grid(2, FEATURE_COUNT)
    features, leads = np.zeros((size, FEATURE_COUNT), np.int16), np.zeros(size, np.float32)
    starts, filled = np.zeros(size, np.int64), (0, 0)
    has_trains = game == "mexican-train"
    while filled[0] + MOST_PLAYS < size:
        varied = has_trains and rng.random() < 1 / 5
        rules = random_rules(game, rng.getrandbits(32)) if varied else GAMES[game]
        tiles = rules.tiles(1)
        state = rules.deal(rules.start("standard"), rules.split(rng.sample(tiles, len(tiles))))
        search = search_for(view_for(state, state.turn), rng.getrandbits(63))
        owners, (deals, _) = search.owners, search.deal(DEALS_AN_OPENING)
        filled = (TRAINS if has_trains else LINE)(
            search.position, owners, deals, network, dice, scratch, features, leads, starts, filled
        )
    rows, choices = filled
    return features[:rows], leads[:rows], starts[: choices + 1]
