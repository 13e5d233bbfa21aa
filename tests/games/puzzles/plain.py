"""A second solver, which knows only the engine's moves and is written to be plainly right."""

from games.engine import GAMES

DUEL = GAMES["duel"]


def wins(state, seat, known):
    if state.turn is None:
        return state.winners == (seat,)
    key = *map(frozenset, state.hands), *sorted(state.board.ends.values()), state.turn, seat
    if key not in known:
        outcomes = (wins(DUEL.apply(state, move), seat, known) for move in DUEL.legal_moves(state))
        known[key] = any(outcomes) if state.turn == seat else all(outcomes)
    return known[key]


def sort_moves(state):
    """The moves that win for the seat on turn, and those that don't."""
    known, legal = {}, DUEL.legal_moves(state)
    winning = [move for move in legal if wins(DUEL.apply(state, move), state.turn, known)]
    return winning, [move for move in legal if move not in winning]


def effect(state, move):
    return move.tile, *sorted(DUEL.apply(state, move).board.ends.values())
