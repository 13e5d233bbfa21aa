"""Plays one computer or program against another over mirrored deals."""

import random
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist, fmean, quantiles, stdev
from typing import Any, NamedTuple

from games.bots.players import USUAL_SECONDS, built_in_move, is_program
from games.bots.programs import Program, ProgramError
from games.bots.reviewer import chance_between_rounds
from games.engine import Move, Rules, State, view_for
from games.engine.rules import Side
from games.engine.wire import view_to_json


class Forfeit(NamedTuple):
    match: int
    player: str
    why: str


@dataclass
class Tally:
    #: The challenger's mean result over each set of mirrored matches.
    results: list[float] = field(default_factory=list)
    #: The time of each move at which the challenger had a choice: CPU time, unless it is a program.
    seconds: list[float] = field(default_factory=list)
    forfeits: list[Forfeit] = field(default_factory=list)

    @property
    def share(self) -> float:
        return fmean(self.results)

    @property
    def interval(self) -> tuple[float, float]:
        """95%. Mirrored matches aren't independent, so each set is one observation."""
        if len(set(self.results)) == 1:
            # No spread is not certainty: this share of all sets could still go another way.
            unseen = 1 - 0.025 ** (1 / len(self.results))
            return self.share * (1 - unseen), self.share + (1 - self.share) * unseen
        margin = NormalDist().inv_cdf(0.975) * stdev(self.results) / sqrt(len(self.results))
        return max(self.share - margin, 0), min(self.share + margin, 1)

    @property
    def p95_ms(self) -> float | None:
        if len(self.seconds) < 2:
            return None
        return 1000 * quantiles(self.seconds, n=20, method="inclusive")[-1]


def _bare_view(state: State, seat: int) -> dict[str, Any]:
    return view_to_json(view_for(state, seat))


@dataclass
class Contest:
    """The challenger takes each side in turn on the same deals. The opponent takes the rest."""

    rules: Rules
    challenger: str
    opponent: str
    seed: int
    program_seconds: float = USUAL_SECONDS
    #: What a program in that seat is told of a position.
    describe: Callable[[State, int], dict[str, Any]] = _bare_view
    tally: Tally = field(default_factory=Tally)

    def play_set(self, number: int) -> None:
        results = [self._match(number, side) for side in self.rules.sides]
        self.tally.results.append(fmean(results))

    def _match(self, number: int, side: Side) -> float:
        rules = self.rules
        shuffler = random.Random(f"deals {self.seed} {number}")
        rng = random.Random(f"moves {self.seed} {number}")
        players = [self.challenger if at in side else self.opponent for at in range(rules.seats)]
        state = rules.start("quick")
        with ExitStack() as stack:
            programs = {
                seat: stack.enter_context(closing(Program(player, self.program_seconds)))
                for seat, player in enumerate(players)
                if is_program(player)
            }
            while state.winners is None:
                if (seat := state.turn) is None:
                    tiles = rules.tiles(state.round + 1)
                    state = rules.deal(state, rules.split(shuffler.sample(tiles, len(tiles))))
                    continue
                try:
                    move = self._move(state, seat, programs.get(seat), seat in side, rng)
                except ProgramError as error:
                    match = number * len(rules.sides) + rules.sides.index(side) + 1
                    self.tally.forfeits.append(Forfeit(match, players[seat], str(error)))
                    return float(seat not in side)
                state = rules.apply(state, move)
        return chance_between_rounds(view_for(state, side[0]))

    def _move(
        self,
        state: State,
        seat: int,
        program: Program | None,
        is_challenger: bool,
        rng: random.Random,
    ) -> Move:
        move, *others = self.rules.legal_moves(state)
        is_timed = is_challenger and bool(others)
        if program:
            # Its first answer waits for it to start.
            is_timed, told = is_timed and program.is_running, self.describe(state, seat)
            clock, began = time.perf_counter, time.perf_counter()
            move = program.move(told)
        elif others:
            view = view_for(state, seat)
            player = self.challenger if is_challenger else self.opponent
            clock, began = time.thread_time, time.thread_time()
            move = built_in_move(player, view, rng)
        if is_timed:
            self.tally.seconds.append(clock() - began)
        return move
