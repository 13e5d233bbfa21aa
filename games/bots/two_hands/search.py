"""The search for two hands of seven in Duel, Draw and All Fives."""

from collections.abc import Sequence
from functools import lru_cache

from games.bots.line.board import empty_position
from games.bots.line.chances import Race
from games.bots.search import sampler
from games.bots.search.base import Search, SearchError
from games.bots.search.encoding import ANY_MOVE, mask_of
from games.bots.search.jit import FEATURE_COUNT, Grid, Row, grid, row, row_of
from games.bots.search.network import network_for
from games.bots.two_hands import belief, endings, playouts, rules
from games.bots.two_hands.strategy import TwoHandsStrategy, opponent_of

GAME_CODES = {"duel": rules.DUEL, "draw": rules.DRAW, "all-fives": rules.ALL_FIVES}
#: Steps that the solver may spend on a position, shared among its moves.
SOLVER_STEPS = 300_000


class TwoHandsSearch(Search):
    strategy: TwoHandsStrategy

    def _read_position(self) -> Row:
        view, game = self.view, GAME_CODES[self.view.game]
        position = empty_position(rules.SIZE, rules.ALL_TILES, game == rules.ALL_FIVES)
        position[rules.GAME] = game
        position[rules.GOAL] = self.rules.goals.get(view.length, 1)
        position[rules.PILE] = view.pile_count + sum(event.drew for event in view.events)
        self.befores = grid(len(self.history), rules.SIZE)
        belief.read_history(position, self.history, self.befores)
        position[rules.HAND + self.seat] = mask_of(view.hand)
        position[rules.SCORE : rules.SCORE + 2] = view.scores
        position[rules.TURN] = self.turn
        return position

    def _claim(self) -> int:
        """See `belief.likelihood`."""
        view = self.view
        if GAME_CODES[view.game] != rules.DUEL:
            return 0
        ours = [event for event in view.events if event.seat == self.seat]
        played = mask_of([event.move.tile for event in ours if event.move.tile])
        drawn = mask_of([event.drawn_tile for event in ours if event.drawn_tile])
        claim = belief.claim_to_open((mask_of(view.hand) | played) & ~drawn)
        opener = view.events[0].seat if view.events else view.turn
        return claim if opener == self.seat else -claim

    def _chances(self) -> Grid:
        return _race_chances(self.strategy.race, int(self.position[rules.GOAL]))

    def deal(self, count: int) -> tuple[Grid, Row]:
        deals, greedy = grid(count, len(self.unseen)), row(count)
        theirs = self.history[:, sampler.SEAT] != self.seat
        if not belief.deal_likely(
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
        playouts.play_out(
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
        stack = grid(endings.MAX_DEPTH, endings.FRAME_SIZE)
        budget, values = SOLVER_STEPS // len(moves), []
        for move in moves:
            position = self.position.copy()
            position[rules.HAND + opponent_of(self.view)] = (1 << self.unseen).sum()
            if move != ANY_MOVE:
                rules.apply(position, move, row(0))
            values.append(endings.solve(position, self.seat, self._chances(), budget, stack))
            if values[-1] == endings.UNSOLVED:
                return None
        return values


@lru_cache(maxsize=8)
def _race_chances(race: Race, goal: int) -> Grid:
    chances = grid(goal + 1, goal + 1)
    rules.fill_race(race.spread, race.slack, chances)
    return chances
