"""The chance of winning a match between equals, from the scores between rounds.

The constants are maximum-likelihood fits to matches between the search's playout players.
"""

from math import erf, exp, sqrt

from games.bots.plays import seat_of
from games.engine import GAMES, View

#: A lead is measured against the root of the points still to be scored: (spread, slack).
RACES = {"duel": (1.0, 0), "draw": (5.5, 40), "all-fives": (3.5, 0)}
#: The lead that multiplies a seat's odds by e, with one round of Mexican Train to play.
TRAIN_SPREAD = 16.0
#: Counted as still to play after the last round, so that a near miss is worth more than a rout.
TRAIN_SLACK = 0.1


def race_chance(game: str, we_need: int, they_need: int) -> float:
    if min(we_need, they_need) <= 0:
        return float(we_need <= 0)
    spread, slack = RACES[game]
    return (1 + erf((they_need - we_need) / (spread * sqrt(2 * (we_need + they_need + slack))))) / 2


def train_odds(behind: int, rounds_left: int) -> float:
    """The odds of a seat so many points behind the leader, whose odds are 1."""
    return exp(-behind / (TRAIN_SPREAD * sqrt(rounds_left + TRAIN_SLACK)))


def chance_between_rounds(view: View) -> float:
    """A draw counts half, and a shared win its share."""
    rules, seat = GAMES[view.game], seat_of(view)
    if view.winners is not None:
        return (seat in view.winners) / len(view.winners) if view.winners else 1 / rules.seats
    goal = rules.goals.get(view.length, 1)
    if view.game in RACES:
        return race_chance(view.game, goal - view.scores[seat], goal - view.scores[1 - seat])
    odds = [train_odds(score - min(view.scores), goal - view.round) for score in view.scores]
    return odds[seat] / sum(odds)
