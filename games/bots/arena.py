"""Plays one computer against another over mirrored deals."""

import random
import time
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist, fmean, quantiles, stdev

from games.bots.levels import baseline_move, choose_move
from games.bots.reviewer import chance_between_rounds
from games.bots.strategy import LEVELS
from games.engine import Rules, view_for
from games.engine.rules import Side

BASELINE = "baseline"
PLAYERS = (BASELINE, *LEVELS)


@dataclass
class Tally:
    #: The challenger's mean result over each set of mirrored matches.
    results: list[float] = field(default_factory=list)
    #: The CPU time of each move at which the challenger had a choice.
    seconds: list[float] = field(default_factory=list)

    @property
    def share(self) -> float:
        return fmean(self.results)

    @property
    def interval(self) -> tuple[float, float]:
        """95%. Mirrored matches aren't independent, so each set is one observation."""
        margin = NormalDist().inv_cdf(0.975) * stdev(self.results) / sqrt(len(self.results))
        return max(self.share - margin, 0), min(self.share + margin, 1)

    @property
    def p95_ms(self) -> float:
        return 1000 * quantiles(self.seconds, n=20, method="inclusive")[-1]


@dataclass
class Contest:
    """The challenger takes each side in turn on the same deals. The opponent takes the rest."""

    rules: Rules
    challenger: str
    opponent: str
    seed: int
    tally: Tally = field(default_factory=Tally)

    def play_set(self, number: int) -> None:
        results = [self._match(number, side) for side in self.rules.sides]
        self.tally.results.append(fmean(results))

    def _match(self, number: int, side: Side) -> float:
        rules = self.rules
        shuffler = random.Random(f"deals {self.seed} {number}")
        rng = random.Random(f"moves {self.seed} {number}")
        state = rules.start("quick")
        while state.winners is None:
            if state.turn is None:
                tiles = rules.tiles(state.round + 1)
                state = rules.deal(state, rules.split(shuffler.sample(tiles, len(tiles))))
                continue
            move, *others = rules.legal_moves(state)
            if others:
                player = self.challenger if state.turn in side else self.opponent
                view, began = view_for(state, state.turn), time.thread_time()
                move = baseline_move(view) if player == BASELINE else choose_move(view, player, rng)
                if state.turn in side:
                    self.tally.seconds.append(time.thread_time() - began)
            state = rules.apply(state, move)
        return chance_between_rounds(view_for(state, side[0]))
