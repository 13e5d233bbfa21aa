"""Finds puzzles in seeded Duels between computers."""

import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from games.bots import choose_move
from games.engine import Deal, Record, RoundRecord, State, view_for
from games.puzzles.shelves import Puzzle, difficulty_of
from games.puzzles.solver import DUEL, Position, Solver, best_move, position_after

#: A trap is a puzzle that the heaviest tile fails. At least this share are, at each difficulty.
LEAST_TRAPS = 0.7
#: How often a trap is preferred. If it always were, the heaviest tile could be ruled out unseen.
PREFER_TRAPS = 0.8
#: With more tiles in the two hands, a proof is seldom short enough for a person.
MOST_TILES = 14
#: Getting to an empty pile is the slow part, so each ending is played this many times.
ENDINGS_A_DUEL = 12


class Find(NamedTuple):
    is_trap: bool
    difficulty: int
    #: The positions that lead to it, from the one after the pile ran out.
    path: tuple[Position, ...]


def find_puzzles(seed: int) -> Iterator[Puzzle]:
    """Without end, and at most one from each Duel."""
    rng = random.Random(f"puzzles {seed}")
    traps: Counter[int] = Counter()
    kept: Counter[int] = Counter()
    while True:
        tiles = DUEL.tiles(1)
        deal, solver = DUEL.split(rng.sample(tiles, len(tiles))), Solver()
        state = _play_until_the_pile_is_empty(deal, rng)
        if not (finds := list(_finds(solver, state, rng))):
            continue
        wanted = rng.random() < PREFER_TRAPS
        ranked = ((find.is_trap == wanted, find.difficulty, find) for find in finds)
        is_trap, difficulty, path = max(ranked)[-1]
        if is_trap or traps[difficulty] >= LEAST_TRAPS * (kept[difficulty] + 1):
            traps[difficulty] += is_trap
            kept[difficulty] += 1
            state = _follow(state, path)
            played = RoundRecord(deal, tuple(event.move for event in state.events))
            yield Puzzle(Record(DUEL.key, "", (played,)), best_move(solver, state), difficulty)


def _play_until_the_pile_is_empty(deal: Deal, rng: random.Random) -> State:
    state = DUEL.deal(DUEL.start(""), deal)
    while state.turn is not None and state.pile:
        move, *others = DUEL.legal_moves(state)
        if others:
            move = choose_move(view_for(state, state.turn), "easy", rng)
        state = DUEL.apply(state, move)
    return state


def _finds(solver: Solver, state: State, rng: random.Random) -> Iterator[Find]:
    """Both seats play on at random."""
    if state.turn is None:
        return
    for _ in range(ENDINGS_A_DUEL):
        position, path = Position.of(state, state.turn), list[Position]()
        while position.result is None:
            choices = position.following()
            is_small = (position.ours | position.theirs).bit_count() <= MOST_TILES
            wins = solver.wins_from(position) if is_small and len(choices) > 1 else []
            if len(wins) == 1 and (difficulty := difficulty_of(solver.proof_size(position))):
                is_trap = position.pips_shed(wins[0]) < max(map(position.pips_shed, choices))
                yield Find(is_trap, difficulty, tuple(path))
            position = rng.choice(choices)
            path.append(position)


def _follow(state: State, path: tuple[Position, ...]) -> State:
    for position in path:
        moves = {position_after(state, move): move for move in DUEL.legal_moves(state)}
        state = DUEL.apply(state, moves[position])
    return state
