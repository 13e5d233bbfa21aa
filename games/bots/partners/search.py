"""The search for Partners."""

from collections.abc import Collection, Sequence

import numpy as np

from games.bots.line.rules import CLOSED
from games.bots.partners import belief, playouts, rules
from games.bots.partners.strategy import match_chance, sleeping_tiles
from games.bots.search import sampler
from games.bots.search.base import Search, SearchError
from games.bots.search.encoding import CERTAIN, mask_of, move_code
from games.bots.search.jit import Grid, Row, grid, row, row_of
from games.bots.strategy import Strategy
from games.engine import PASS, TIMEOUT, Move, Tile, View
from games.engine.variants.partners import PRIZES, Partners


class PartnersSearch(Search):
    rules: Partners
    # Here the clock lays a tile if one fits.
    stuck_moves = (PASS, TIMEOUT)

    def __init__(self, view: View, strategy: Strategy, seed: int) -> None:
        super().__init__(view, strategy, seed)
        self.weights = row_of(self.tuning.weights)
        self.last_deal = row(len(self.unseen))
        sampler.write_deal(self.holds, self.fits, view.pile_count, self.dice, self.last_deal)

    def _never_dealt(self) -> Collection[Tile]:
        return sleeping_tiles(self.view)

    def _empty_position(self) -> Row:
        view, options, position = self.view, self.rules.in_force, row(rules.SIZE)
        position[rules.END : rules.END + 2] = CLOSED
        position[rules.UNLAID] = mask_of(self.rules.tiles(view.round))
        position[rules.SCORING] = rules.SCORINGS.index(options["scoring"])
        position[rules.BLOCK] = rules.BLOCKS.index(options["block"])
        position[rules.BY_RANK] = self.rules.opens_by_rank(view.results)
        position[rules.CAPICUA] = options["capicua"]
        position[rules.CHUCHAZO] = options["chuchazo"]
        position[rules.CORRIDO] = options["corrido"]
        if options["prizes"] and view.round <= len(PRIZES):
            position[rules.PRIZE] = PRIZES[view.round - 1]
        position[rules.GOAL] = self.rules.goals[view.length]
        return position

    def _read_position(self) -> Row:
        view, position = self.view, self._empty_position()
        before = grid(len(view.events), belief.CHOSEN + 1)
        chose = []
        for index, (seat, move, *_) in enumerate(view.events):
            position[rules.TURN] = seat
            before[index, :-1], before[index, -1] = position, move_code(move)
            if move.tile is None:
                wanted = 1 << position[rules.END] | 1 << position[rules.END + 1]
                self.history[index, sampler.WANTED] = wanted
            else:
                before[: index + 1, rules.HAND + seat] |= mask_of([move.tile])
            if move.kind == "play" and seat != self.seat:
                chose.append(index)
            rules.show(position, move_code(move))
        self.choices = before[chose]
        position[rules.HAND + self.seat] = mask_of(view.hand)
        position[rules.SCORE : rules.SCORE + 2] = view.scores[:2]
        position[rules.TURN] = self.turn
        return position

    def deal(self, count: int) -> tuple[Grid, Row]:
        deals, greedy = grid(count, len(self.unseen)), row(count)
        if not belief.deal_likely(
            self.position.copy(),
            self.seat,
            row_of([*[sampler.NOBODY] * self.view.pile_count, *self.owners]),
            self.choices,
            self.weights,
            self.last_deal,
            self.dice,
            deals,
            greedy,
        ):
            raise SearchError("no deal leaves the round in play")
        return deals, greedy

    def play_out(self, moves: Sequence[int], deals: Grid, greedy: Row) -> Grid:
        outcomes = grid(len(moves), len(deals))
        playouts.play_out(
            self.position,
            self.seat,
            self.owners,
            row_of(moves),
            deals,
            greedy,
            self.weights,
            self.dice,
            row(rules.SIZE),
            outcomes,
        )
        # A table of every pair of scores could have a million cells, and few pairs occur.
        distinct, which = np.unique(outcomes, return_inverse=True)
        chance = match_chance(self.view)
        scores = (divmod(outcome, playouts.SCORE_SPAN) for outcome in distinct.tolist())
        chances = row_of([round(CERTAIN * chance(*pair)) for pair in scores])
        return chances[which].reshape(outcomes.shape)

    def head_starts(self, moves: Sequence[Move]) -> Row:
        """Too small to do more than shed the heaviest tile when nothing else matters."""
        return row_of([move.tile.pips if move.tile else 0 for move in moves])
