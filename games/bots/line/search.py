"""The search for a line with any seats and sides."""

from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np

from games.bots.line import belief, board, playouts, rules
from games.bots.line.chances import match_chance
from games.bots.line.knowledge import ally_of, never_dealt, opens_by_rank, stuck_moves
from games.bots.search import sampler
from games.bots.search.base import Search, SearchError
from games.bots.search.encoding import CERTAIN, mask_of, move_code
from games.bots.search.jit import Grid, Row, grid, row, row_of
from games.bots.strategy import Strategy
from games.engine import Line, Move, Tile, View
from games.engine.line_rules import Race
from games.engine.variants.partners import PRIZES, Partners


class LineSearch(Search):
    rules: Race

    def __init__(self, view: View, strategy: Strategy, seed: int) -> None:
        super().__init__(view, strategy, seed)
        self.weights = row_of(self.tuning.weights)
        self.last_deal = row(len(self.unseen))
        sampler.write_deal(self.holds, self.fits, view.pile_count, self.dice, self.last_deal)
        # The walk leaves each played tile in the slot that assumes least, and moves only the rest.
        hidden = self.fits[np.arange(len(self.holds)), self.holds] == sampler.IF_UNSEEN
        owners, since = self.slots[sampler.OWNER, hidden], self.slots[sampler.SINCE, hidden]
        self.hidden_slots = owners, owners * (len(view.events) + 1) + since, self.fits[hidden]

    def _stuck_moves(self) -> Collection[Move]:
        return stuck_moves(self.rules)

    def _never_dealt(self) -> Collection[Tile]:
        return never_dealt(self.view)

    def _first_position(self) -> Row:
        """As the round began, but with no hands."""
        view, position = self.view, _empty_position(self.rules, self.view.round).copy()
        position[rules.GOAL] = self.rules.goals[view.length]
        position[rules.BY_RANK] = opens_by_rank(view)
        if self.rules.has_drawing:
            position[rules.PILE] = view.pile_count + sum(event.drew for event in view.events)
        for seat in range(self.rules.seats):
            ally = ally_of(view, seat)
            position[rules.ALLY + seat] = seat if ally is None else ally
        if view.results:
            self._set_scores(position, view.results[-1].scores)
        return position

    def _set_scores(self, position: Row, scores: Sequence[int]) -> None:
        sides = len(self.rules.sides)
        position[rules.SCORE : rules.SCORE + sides] = scores[:sides]

    def _read_position(self) -> Row:
        view, position = self.view, self._first_position()
        before = grid(len(view.events), belief.CHOSEN + 1)
        chose: list[int] = []
        for index, (seat, move, drew, *_) in enumerate(view.events):
            position[rules.TURN] = seat
            before[index, :-1], before[index, -1] = position, move_code(move)
            is_stuck, void = self.history[index, sampler.STUCK], position[rules.VOID + seat]
            if move.tile:
                before[: index + 1, rules.HAND + seat] |= mask_of([move.tile])
            elif is_stuck:
                ends = set(position[board.END : board.TERM].tolist()) - {board.CLOSED}
                self.history[index, sampler.WANTED] = sum(1 << end for end in ends)
            if move.kind == "play" and seat != self.seat:
                chose.append(index)
            elif drew:
                # A deal does not say which of its tiles the seat held before it drew.
                chose = [earlier for earlier in chose if view.events[earlier].seat != seat]
            rules.show(position, move_code(move))
            if not (move.tile or is_stuck):
                position[rules.VOID + seat] = 0 if drew else void
        self.choices = before[chose]
        position[rules.HAND + self.seat] = mask_of(view.hand)
        position[rules.TURN] = self.turn
        self._set_scores(position, view.scores)
        return position

    def deal(self, count: int) -> tuple[Grid, Row]:
        deals, greedy = grid(count, len(self.unseen)), row(count)
        if not belief.deal_likely(
            self.position.copy(),
            self.seat,
            *self.hidden_slots,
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
        # A table of every set of scores would be vast, and few of them occur.
        distinct, which = np.unique(outcomes, return_inverse=True)
        shifts = playouts.SCORE_BITS * np.arange(len(self.rules.sides))
        scores = distinct[:, None] >> shifts & (1 << playouts.SCORE_BITS) - 1
        chance, side = match_chance(self.rules, self.view.length), self.seat % len(shifts)
        chances = row_of([round(CERTAIN * chance(each, side)) for each in scores.tolist()])
        return chances[which].reshape(outcomes.shape)

    def head_starts(self, moves: Sequence[Move]) -> Row:
        """Too small to do more than shed the heaviest tile when nothing else matters."""
        return row_of([move.tile.pips if move.tile else 0 for move in moves])


@lru_cache(maxsize=256)
def _empty_position(game: Race, round_number: int) -> Row:
    """All that the rules alone say of a round."""
    line, options = game.empty_board(round_number), game.in_force
    assert isinstance(line, Line)
    position = board.empty_position(rules.SIZE, mask_of(game.tiles(round_number)), line.has_spinner)
    for number, side in enumerate(game.sides):
        for seat, partner in zip(side, reversed(side), strict=True):
            position[rules.SIDE + seat], position[rules.PARTNER + seat] = number, partner
            position[rules.NEXT + seat] = (seat + 1) % game.seats
            position[rules.HELD + seat] = game.hand_size
    position[rules.SIDES] = len(game.sides)
    position[rules.EXACT_GOAL] = game.exact_goal
    position[rules.COUNTS_ENDS] = game.counts_ends
    position[rules.WHOLE_SIDE] = game.whole_side_goes_out
    position[rules.STEP] = game.score_step
    position[rules.POINTS :] = [game.points_for_count(count) for count in range(rules.COUNTS)]
    if not game.counts_pips:
        position[rules.SCORING], position[rules.BLOCK] = rules.ROUNDS, rules.NOBODY
    elif game.counts_wins or isinstance(game, Partners):
        position[rules.SCORING] = rules.SCORINGS.index(options["scoring"])
    if isinstance(game, Partners):
        position[rules.BLOCK] = rules.BLOCKS.index(options["block"])
        position[rules.CAPICUA] = options["capicua"]
        position[rules.CHUCHAZO] = options["chuchazo"]
        position[rules.CORRIDO] = options["corrido"]
        if options["prizes"] and round_number <= len(PRIZES):
            position[rules.PRIZE] = PRIZES[round_number - 1]
    return position
