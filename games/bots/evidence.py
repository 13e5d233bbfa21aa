"""What the public history proves about the other hands."""

from games.bots.plays import unseen_tiles
from games.engine import DRAW, PASS, TIMEOUT, Move, Rules, Tile, View, rules_of
from games.engine.moves import STOPS
from games.engine.variants.partners import Partners, rank_to_lead

#: For each tile in a hand, oldest first, the numbers that it can't carry.
Lacks = list[frozenset[int]]


def was_stuck(rules: Rules, move: Move) -> bool:
    """Whether a move shows that no tile fitted. Only in Partners would a timeout have laid one."""
    return move in (DRAW, PASS) or (move == TIMEOUT and isinstance(rules, Partners))


def sleeping_tiles(view: View) -> set[Tile]:
    """The tiles that a forced lead shows were not dealt, since they would have led instead."""
    rules = rules_of(view)
    if not (isinstance(rules, Partners) and rules.opens_by_rank(view.results)):
        return set()
    lead = view.board.laid[0].tile if view.board.laid else view.legal and view.legal[0].tile
    if not lead:
        return set()
    return {tile for tile in rules.tiles(view.round) if rank_to_lead(tile) > rank_to_lead(lead)}


def lacks_by_seat(view: View) -> list[Lacks]:
    """A draw or a pass speaks only of the tiles held then."""
    rules = rules_of(view)
    board = rules.empty_board(view.round)
    hands: list[Lacks] = [[frozenset()] * rules.hand_size for _ in range(rules.seats)]
    for seat, move, drew, *_ in view.events:
        hand = hands[seat]
        if move.tile is not None:
            # Older tiles are known to lack more, so taking the oldest that fits assumes least.
            hand.remove(next(lack for lack in hand if lack.isdisjoint(move.tile)))
            board = rules.lay(board, seat, move.tile, move.place)
            continue
        if move in STOPS:
            continue
        if was_stuck(rules, move):
            wanted = {
                number
                for number in board.ends.values()
                if rules.plays(board, seat, (Tile(number, number),))
            }
            hand[:] = [lack | wanted for lack in hand]
        if drew:
            hand.append(frozenset())
        else:
            board = rules.board_after_pass(board, seat)
    return hands


def possible_tiles(view: View, seat: int) -> list[Tile]:
    """The tiles that another seat may hold."""
    newest = lacks_by_seat(view)[seat][-1]
    return [tile for tile in unseen_tiles(view) if newest.isdisjoint(tile)]
