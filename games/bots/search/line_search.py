"""The search for Duel, Draw and All Fives."""

from collections.abc import Sequence
from functools import lru_cache

from games.bots.families.line import LineStrategy, Race
from games.bots.plays import opponent_of
from games.bots.registry import strategy_of
from games.bots.search import line_belief, line_endings, line_playouts, line_rules, sampler
from games.bots.search.base import Search, SearchError
from games.bots.search.basics import ANY_MOVE, mask_of
from games.bots.search.jit import FEATURE_COUNT, Grid, Row, grid, row, row_of
from games.bots.search.network import network_for

GAME_CODES = {"duel": line_rules.DUEL, "draw": line_rules.DRAW, "all-fives": line_rules.ALL_FIVES}
#: Steps that the solver may spend on a position, shared among its moves.
SOLVER_STEPS = 300_000


class LineSearch(Search):
    def _read_position(self) -> Row:
        view, position = self.view, row(line_rules.SIZE)
        position[line_rules.END : line_rules.TERM] = line_rules.CLOSED
        position[line_rules.SPINNER] = line_rules.NO_SPINNER
        position[line_rules.UNLAID] = line_rules.ALL_TILES
        position[line_rules.GAME] = GAME_CODES[view.game]
        position[line_rules.GOAL] = self.rules.goals.get(view.length, 1)
        position[line_rules.PILE] = view.pile_count + sum(event.drew for event in view.events)
        self.befores = grid(len(self.history), line_rules.SIZE)
        line_belief.read_history(position, self.history, self.befores)
        position[line_rules.HAND + self.seat] = mask_of(view.hand)
        position[line_rules.SCORE : line_rules.SCORE + 2] = view.scores
        position[line_rules.TURN] = self.turn
        return position

    def _claim(self) -> int:
        """See `line_belief.likelihood`."""
        view = self.view
        if GAME_CODES[view.game] != line_rules.DUEL:
            return 0
        ours = [event for event in view.events if event.seat == self.seat]
        played = mask_of([event.move.tile for event in ours if event.move.tile])
        drawn = mask_of([event.drawn_tile for event in ours if event.drawn_tile])
        claim = line_belief.claim_to_open((mask_of(view.hand) | played) & ~drawn)
        opener = view.events[0].seat if view.events else view.turn
        return claim if opener == self.seat else -claim

    def _chances(self) -> Grid:
        strategy = strategy_of(self.view)
        assert isinstance(strategy, LineStrategy)
        return _race_chances(strategy.race, int(self.position[line_rules.GOAL]))

    def deal(self, count: int) -> tuple[Grid, Row]:
        deals, greedy = grid(count, len(self.unseen)), row(count)
        theirs = self.history[:, sampler.SEAT] != self.seat
        if not line_belief.deal_likely(
            self.position,
            self.history[theirs],
            self.befores[theirs],
            self._claim(),
            self.tuning.doubt,
            network_for(self.view.game),
            row(FEATURE_COUNT),
            self.holds,
            self.fits,
            self.dice,
            deals,
            greedy,
        ):
            raise SearchError("no deal agrees with who opened")
        return deals, greedy

    def play_out(self, moves: Sequence[int], deals: Grid, greedy: Row) -> Grid:
        outcomes = grid(len(moves), len(deals))
        line_playouts.play_out(
            self.position,
            self.seat,
            row_of(moves),
            deals,
            greedy,
            network_for(self.view.game),
            self._chances(),
            self.dice,
            grid(2, FEATURE_COUNT),
            outcomes,
        )
        return outcomes

    def solve(self, moves: Sequence[int]) -> list[int] | None:
        if self.view.pile_count:
            return None
        stack = grid(line_endings.MAX_DEPTH, line_endings.FRAME_SIZE)
        budget, values = SOLVER_STEPS // len(moves), []
        for move in moves:
            position = self.position.copy()
            position[line_rules.HAND + opponent_of(self.view)] = (1 << self.unseen).sum()
            if move != ANY_MOVE:
                line_rules.apply(position, move, row(0))
            values.append(line_endings.solve(position, self.seat, self._chances(), budget, stack))
            if values[-1] == line_endings.UNSOLVED:
                return None
        return values


@lru_cache(maxsize=8)
def _race_chances(race: Race, goal: int) -> Grid:
    chances = grid(goal + 1, goal + 1)
    line_rules.fill_race(race.spread, race.slack, chances)
    return chances
