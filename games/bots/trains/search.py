"""The search for Mexican Train."""

from collections.abc import Sequence
from functools import cache

from games.bots.search import sampler
from games.bots.search.base import Search
from games.bots.search.encoding import CERTAIN, PLACE_CODES, TILE_CODES
from games.bots.search.jit import FEATURE_COUNT, Grid, Row, grid, row, row_of
from games.bots.search.network import POINT, appraise, network_for
from games.bots.trains import features, playouts, rules
from games.bots.trains.strategy import train_odds, train_rules_of
from games.engine import Move, Trains
from games.engine.notation import DOUBLE_BLANK

#: The head start for each pip by which the network prefers a move: half of a won deal.
HEAD_START = CERTAIN // 2
#: In pips.
STOP_COST = 4
#: Further behind than this counts as this.
MAX_DEFICIT = 1000


class TrainSearch(Search):
    def _read_position(self) -> Row:
        view, position = self.view, row(features.PLANNED_SIZE)
        game = train_rules_of(view)
        assert isinstance(view.board, Trains)
        position[rules.END : rules.HELD] = view.board.engine.high
        position[rules.OPEN_DOUBLE] = rules.NO_DOUBLE
        position[rules.RUNNER] = rules.NO_RUNNER
        position[rules.MAY_RUN] = (1 << game.seats) - 1 if game.has_runs else 0
        position[rules.SEATS] = game.seats
        position[rules.SUIT_SIZE] = game.highest_half + 1
        position[rules.BLANK] = game.cost_of(DOUBLE_BLANK)
        position[rules.TURN] = self.turn
        position[features.RUN_FROM :] = features.NO_PLAN
        rules.read_history(position, self.history)
        position[rules.SCORE : rules.SCORE + game.seats] = view.scores
        for tile in view.hand:
            rules.give(position, self.seat, TILE_CODES[tile])
        position[rules.HAS_DRAWN] = view.has_drawn
        position[rules.PILE] = view.pile_count
        return position

    def deal(self, count: int) -> tuple[Grid, Row]:
        deals = grid(count, len(self.unseen))
        sampler.deal_evenly(self.holds, self.fits, self.view.pile_count, self.dice, deals)
        # The opponents are greedy on one deal in four, and plan their trains on the rest.
        return deals, row_of([index % 4 == 0 for index in range(count)])

    def play_out(self, moves: Sequence[int], deals: Grid, greedy: Row) -> Grid:
        view, outcomes = self.view, grid(len(moves), len(deals))
        playouts.play_out(
            self.position,
            self.seat,
            self.owners,
            row_of(moves),
            deals,
            greedy,
            network_for(view.game),
            _train_odds(self.rules.goals[view.length] - view.round),
            grid(2, FEATURE_COUNT),
            grid(2, features.PLANNED_SIZE),
            outcomes,
        )
        return outcomes

    def head_starts(self, moves: Sequence[Move]) -> Row:
        position, scratch = self.position.copy(), grid(2, FEATURE_COUNT)
        position[rules.HELD :][: self.rules.seats] = self.view.hand_counts
        features.plan(position, self.seat, scratch)
        network, ends, values = network_for(self.view.game), self.view.board.ends, {}
        for move in moves:
            if move.tile and move.place:
                half = move.tile.other_half(ends[move.place])
                described = features.describe(position, PLACE_CODES[move.place], half)
                values[move] = appraise(described, network, scratch[0])
        # The network knows only plays, and stopping a run is seldom better than the best of them.
        stop = max(values.values()) - STOP_COST * POINT
        return row_of([HEAD_START * values.get(move, stop) // POINT for move in moves])


@cache
def _train_odds(rounds_left: int) -> Row:
    return row_of(
        [round(CERTAIN * train_odds(behind, rounds_left)) for behind in range(MAX_DEFICIT)]
    )
