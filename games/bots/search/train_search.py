"""The search for Mexican Train."""

from collections.abc import Sequence
from functools import cache

from games.bots.families.trains import train_odds, train_rules_of
from games.bots.search import sampler, train_plans, train_playouts, train_rules
from games.bots.search.base import Search
from games.bots.search.basics import CERTAIN, PLACE_CODES, TILE_CODES
from games.bots.search.jit import FEATURE_COUNT, Grid, Row, grid, row, row_of
from games.bots.search.network import POINT, appraise, network_for
from games.bots.search.train_features import describe
from games.engine import Move, Trains
from games.engine.variants.mexican_train import DOUBLE_BLANK

#: The head start for each pip by which the network prefers a move: half of a won deal.
HEAD_START = CERTAIN // 2
#: In pips.
STOP_COST = 4
#: Further behind than this counts as this.
MAX_DEFICIT = 1000


class TrainSearch(Search):
    def _read_position(self) -> Row:
        view, position = self.view, row(train_plans.PLANNED_SIZE)
        rules = train_rules_of(view)
        assert isinstance(view.board, Trains)
        position[train_rules.END : train_rules.HELD] = view.board.engine.high
        position[train_rules.OPEN_DOUBLE] = train_rules.NO_DOUBLE
        position[train_rules.RUNNER] = train_rules.NO_RUNNER
        position[train_rules.MAY_RUN] = (1 << rules.seats) - 1 if rules.has_runs else 0
        position[train_rules.SEATS] = rules.seats
        position[train_rules.SUIT_SIZE] = rules.highest_half + 1
        position[train_rules.BLANK] = rules.cost_of(DOUBLE_BLANK)
        position[train_rules.TURN] = self.turn
        position[train_plans.RUN_FROM :] = train_plans.NO_PLAN
        train_rules.read_history(position, self.history)
        position[train_rules.SCORE : train_rules.SCORE + rules.seats] = view.scores
        for tile in view.hand:
            train_rules.give(position, self.seat, TILE_CODES[tile])
        position[train_rules.HAS_DRAWN] = view.has_drawn
        position[train_rules.PILE] = view.pile_count
        return position

    def deal(self, count: int) -> tuple[Grid, Row]:
        deals = grid(count, len(self.unseen))
        sampler.deal_evenly(self.holds, self.fits, self.view.pile_count, self.dice, deals)
        # The opponents are greedy on one deal in four, and plan their trains on the rest.
        return deals, row_of([index % 4 == 0 for index in range(count)])

    def play_out(self, moves: Sequence[int], deals: Grid, greedy: Row) -> Grid:
        view, outcomes = self.view, grid(len(moves), len(deals))
        others = (seat for seat in range(self.rules.seats) if seat != self.seat)
        train_playouts.play_out(
            self.position,
            self.seat,
            row_of([seat for seat in others for _ in range(view.hand_counts[seat])]),
            row_of(moves),
            deals,
            greedy,
            network_for(view.game),
            _train_odds(self.rules.goals[view.length] - view.round),
            grid(2, FEATURE_COUNT),
            grid(2, train_plans.PLANNED_SIZE),
            outcomes,
        )
        return outcomes

    def head_starts(self, moves: Sequence[Move]) -> Row:
        position, scratch = self.position.copy(), grid(2, FEATURE_COUNT)
        position[train_rules.HELD :][: self.rules.seats] = self.view.hand_counts
        train_plans.plan(position, self.seat, scratch)
        network, ends, values = network_for(self.view.game), self.view.board.ends, {}
        for move in moves:
            if move.tile and move.place:
                half = move.tile.other_half(ends[move.place])
                features = describe(position, PLACE_CODES[move.place], half)
                values[move] = appraise(features, network, scratch[0])
        # The network knows only plays, and stopping a run is seldom better than the best of them.
        stop = max(values.values()) - STOP_COST * POINT
        return row_of([HEAD_START * values.get(move, stop) // POINT for move in moves])


@cache
def _train_odds(rounds_left: int) -> Row:
    return row_of(
        [round(CERTAIN * train_odds(behind, rounds_left)) for behind in range(MAX_DEFICIT)]
    )
