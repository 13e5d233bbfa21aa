"""What the public history proves about the other hands."""

from games.bots.plays import seat_of, unseen_tiles
from games.engine import DRAW, GAMES, PASS, Tile, View

#: For each tile in a hand, oldest first, the numbers that it can't carry.
Lacks = list[frozenset[int]]


def lacks_by_seat(view: View) -> list[Lacks]:
    """A draw or a pass speaks only of the tiles held then, and a timeout of none."""
    rules = GAMES[view.game]
    board = rules.empty_board(view.round)
    hands: list[Lacks] = [[frozenset()] * rules.hand_size for _ in range(rules.seats)]
    for seat, move, drew, *_ in view.events:
        hand = hands[seat]
        if move.tile is not None:
            # Older tiles are known to lack more, so taking the oldest that fits assumes least.
            hand.remove(next(lack for lack in hand if lack.isdisjoint(move.tile)))
            board = rules.lay(board, seat, move.tile, move.place)
            continue
        if move in (DRAW, PASS):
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


def possible_tiles(view: View) -> list[Tile]:
    """The tiles that the other seat of a two-seat game may hold."""
    newest = lacks_by_seat(view)[1 - seat_of(view)][-1]
    return [tile for tile in unseen_tiles(view) if newest.isdisjoint(tile)]
