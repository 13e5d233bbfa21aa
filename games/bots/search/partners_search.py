"""The search for Partners."""

from collections.abc import Collection, Sequence

import numpy as np

from games.bots.evidence import sleeping_tiles
from games.bots.families.partners_chances import match_chance
from games.bots.search import partners_belief, partners_playouts, partners_rules, sampler
from games.bots.search.base import Search, SearchError
from games.bots.search.basics import CERTAIN, mask_of, move_code
from games.bots.search.jit import Grid, Row, grid, row, row_of
from games.bots.search.line_rules import CLOSED
from games.bots.search.partners_rules import END, HAND, SCORE, TURN
from games.engine import Move, Tile, View
from games.engine.variants.partners import PRIZES, Partners


class PartnersSearch(Search):
    rules: Partners

    def __init__(self, view: View, seed: int) -> None:
        super().__init__(view, seed)
        self.weights = row_of(self.tuning.weights)
        others = (seat for seat in range(self.rules.seats) if seat != self.seat)
        held = [seat for seat in others for _ in range(view.hand_counts[seat])]
        #: Who has each tile of a deal.
        self.owners = row_of([sampler.NOBODY] * view.pile_count + held)
        self.last_deal = row(len(self.unseen))
        sampler.write_deal(self.holds, self.fits, view.pile_count, self.dice, self.last_deal)

    def _never_dealt(self) -> Collection[Tile]:
        return sleeping_tiles(self.view)

    def _empty_position(self) -> Row:
        view, options, position = self.view, self.rules.in_force, row(partners_rules.SIZE)
        position[END : END + 2] = CLOSED
        position[partners_rules.UNLAID] = mask_of(self.rules.tiles(view.round))
        position[partners_rules.SCORING] = partners_rules.SCORINGS.index(options["scoring"])
        position[partners_rules.BLOCK] = partners_rules.BLOCKS.index(options["block"])
        position[partners_rules.BY_RANK] = self.rules.opens_by_rank(view.results)
        position[partners_rules.CAPICUA] = options["capicua"]
        position[partners_rules.CHUCHAZO] = options["chuchazo"]
        position[partners_rules.CORRIDO] = options["corrido"]
        if options["prizes"] and view.round <= len(PRIZES):
            position[partners_rules.PRIZE] = PRIZES[view.round - 1]
        position[partners_rules.GOAL] = self.rules.goals[view.length]
        return position

    def _read_position(self) -> Row:
        view, position = self.view, self._empty_position()
        before = grid(len(view.events), partners_belief.CHOSEN + 1)
        chose = []
        for index, (seat, move, *_) in enumerate(view.events):
            position[TURN] = seat
            before[index, :-1], before[index, -1] = position, move_code(move)
            if move.tile is None:
                wanted = 1 << position[END] | 1 << position[END + 1]
                self.history[index, sampler.WANTED] = wanted
            else:
                before[: index + 1, HAND + seat] |= mask_of([move.tile])
            if move.kind == "play" and seat != self.seat:
                chose.append(index)
            partners_rules.show(position, move_code(move))
        self.choices = before[chose]
        position[HAND + self.seat] = mask_of(view.hand)
        position[SCORE : SCORE + 2] = view.scores[:2]
        position[TURN] = self.turn
        return position

    def deal(self, count: int) -> tuple[Grid, Row]:
        deals, greedy = grid(count, len(self.unseen)), row(count)
        if not partners_belief.deal_likely(
            self.position.copy(),
            self.seat,
            self.owners,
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
        partners_playouts.play_out(
            self.position,
            self.seat,
            self.owners[self.view.pile_count :],
            row_of(moves),
            deals,
            greedy,
            self.weights,
            self.dice,
            row(partners_rules.SIZE),
            outcomes,
        )
        # A table of every pair of scores could have a million cells, and few pairs occur.
        distinct, which = np.unique(outcomes, return_inverse=True)
        chance = match_chance(self.view)
        scores = (divmod(outcome, partners_playouts.SCORE_SPAN) for outcome in distinct.tolist())
        chances = row_of([round(CERTAIN * chance(*pair)) for pair in scores])
        return chances[which].reshape(outcomes.shape)

    def head_starts(self, moves: Sequence[Move]) -> Row:
        """Too small to do more than shed the heaviest tile when nothing else matters."""
        return row_of([move.tile.pips if move.tile else 0 for move in moves])
