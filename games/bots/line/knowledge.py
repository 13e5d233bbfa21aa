"""What one seat has learnt of the other hands in a round on a line, and whom it plays for."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from games.bots.line.chances import is_six_love, match_chance
from games.bots.plays import Play, seat_of, unseen_tiles
from games.engine import DRAW, PASS, TIMEOUT, Line, Move, Tile, View, rules_of
from games.engine.line_rules import LineRules, Race, rank_to_lead
from games.engine.notation import HIGHEST_HALF, full_set, total_pips

#: A side should win the count if it wins in this share of the deals that agree with the evidence.
SHOULD_WIN = 0.7
DEALS_COUNTED = 100


class Knowledge:
    def __init__(self, view: View) -> None:
        rules = rules_of(view)
        assert isinstance(rules, LineRules)
        self.view, self.rules, self.seat = view, rules, seat_of(view)
        self.unseen = unseen_tiles(view)
        in_turn = ((self.seat + step) % rules.seats for step in range(1, rules.seats))
        #: The other seats that still hold tiles, in the order in which they play.
        self.others = [seat for seat in in_turn if view.hand_counts[seat]]
        self.ally = ally_of(view, self.seat)
        self.rivals = [seat for seat in self.others if seat != self.ally]
        self.on_love = last_on_love(view)
        #: For each seat, the numbers that it has passed on, and those that its plays left open.
        self.passed_on: list[set[int]] = [set() for _ in view.hand_counts]
        self.opened: list[set[int]] = [set() for _ in view.hand_counts]
        #: The numbers that it has been stuck on since it last drew.
        self.stuck_on: list[set[int]] = [set() for _ in view.hand_counts]
        #: For each tile of each other hand, oldest first, the tiles that it can't be.
        self.ruled_out = dict.fromkeys(self.others, (never_dealt(view),) * rules.hand_size)
        self._read_events()
        #: The tiles that each other seat may hold.
        self.possible = {seat: set(self.unseen) - hand[-1] for seat, hand in self.ruled_out.items()}
        #: The numbers that the ally has left open, and may hold more of.
        self.allys_numbers = {
            number
            for seat in self.others
            if seat == self.ally
            for number in self.opened[seat]
            if self.replies(seat, [number])
        }

    def _read_events(self) -> None:
        line, count = self.view.board, 0
        assert isinstance(line, Line)
        stuck = stuck_moves(self.rules)
        for seat, move, drew, *_ in self.view.events:
            count += bool(move.tile)
            if seat not in self.ruled_out:
                continue
            hand = self.ruled_out[seat]
            if move.tile:
                self.opened[seat].update([line.laid[count - 1].outer] if move.place else move.tile)
                # Older tiles are known to lack more, so taking the oldest that fits assumes least.
                oldest = next((i for i, out in enumerate(hand) if move.tile not in out), 0)
                hand = hand[:oldest] + hand[oldest + 1 :]
            if drew:
                self.stuck_on[seat].clear()
            if move in stuck:
                ends = frozenset(Line(line.laid[:count], line.has_spinner).ends.values())
                self.stuck_on[seat] |= ends
                self.passed_on[seat].update(() if drew else ends)
                hand = tuple(out | _carrying(ends) for out in hand)
            self.ruled_out[seat] = (*hand, frozenset()) if drew else hand

    def replies(self, seat: int, ends: Iterable[int]) -> set[Tile]:
        """The tiles that a seat may hold, and that fit one of these ends."""
        return self.possible[seat] & _carrying(frozenset(ends))

    def blocks(self, play: Play) -> bool:
        """Whether a count of pips is sure to follow. With tiles asleep, they may be anyway."""
        if not (play.rest and self.rules.counts_pips) or can_draw(self.view):
            return False
        fitting = _carrying(frozenset(play.board.ends.values()))
        return all(map(fitting.isdisjoint, (play.rest, *self.possible.values())))

    def should_win_count(self, play: Play) -> bool:
        wins = 0
        for pips in self._sampled_pips():
            pips[self.seat] = total_pips(play.rest)
            wins += self.rules.block_winner(tuple(pips), self.seat) in self.rules.side_of(self.seat)
        return wins / DEALS_COUNTED >= SHOULD_WIN

    def _sampled_pips(self) -> Iterator[list[int]]:
        """Each seat's pips in a fixed sample of the deals that agree with the evidence."""
        unseen, rng, seats = self.unseen, random.Random(0), self.rules.seats
        # A holder is those tiles of a hand of which the same is known. The last is the pile.
        sizes = Counter((seat, out) for seat, hand in self.ruled_out.items() for out in hand)
        sizes[seats, frozenset()] = self.view.pile_count
        holders, empty = list(sizes), tuple(sizes.values())

        @cache
        def ways(room: tuple[int, ...]) -> dict[tuple[int, tuple[int, ...]], int]:
            """For each seat for the next tile and the room then left, the ways to deal the rest."""
            tile, found = unseen[sum(room) - 1], {}
            for index, (seat, out) in enumerate(holders):
                if room[index] and tile not in out:
                    left = (*room[:index], room[index] - 1, *room[index + 1 :])
                    found[seat, left] = sum(ways(left).values()) if any(left) else 1
            return found

        # No deal need agree if a game has its own idea of which tiles fit.
        for _ in range(DEALS_COUNTED if any(ways(empty).values()) else 0):
            room, pips = empty, [0] * (seats + 1)
            for tile in reversed(unseen):
                [(seat, room)] = rng.choices(list(ways(room)), list(ways(room).values()))
                pips[seat] += tile.pips
            yield pips[:seats]


def stuck_moves(rules: LineRules) -> tuple[Move, ...]:
    """The moves which show that no tile fitted."""
    return (DRAW, PASS, TIMEOUT) if rules.timeout_lays_tile else (DRAW, PASS)


def can_draw(view: View) -> bool:
    return rules_of(view).has_drawing and view.pile_count > 0


def opens_by_rank(view: View) -> bool:
    rules = rules_of(view)
    return isinstance(rules, Race) and rules.opens_by_rank(view.results)


def never_dealt(view: View) -> frozenset[Tile]:
    """The tiles that a forced lead shows began in the pile, since they would have led instead."""
    lead = view.board.laid[0].tile if view.board.laid else view.legal and view.legal[0].tile
    return _outranking(lead) if lead and opens_by_rank(view) else frozenset()


def last_on_love(view: View) -> int | None:
    """In six-love, the one seat whose win would send everyone back to love."""
    is_one = view.scores.count(0) == 1 and len(view.scores) > 2 and is_six_love(rules_of(view))
    return view.scores.index(0) if is_one else None


def ally_of(view: View, seat: int) -> int | None:
    """A seat's partner, or the last player on love if the seat would gain by starting again."""
    rules, on_love = rules_of(view), last_on_love(view)
    if on_love is None or on_love == seat:
        return next((other for other in rules.side_of(seat) if other != seat), None)
    chance = match_chance(rules, view.length)(view.scores, seat)
    return on_love if chance < 1 / rules.seats else None


@cache
def _carrying(numbers: frozenset[int]) -> frozenset[Tile]:
    return frozenset(tile for tile in full_set(HIGHEST_HALF) if not numbers.isdisjoint(tile))


@cache
def _outranking(lead: Tile) -> frozenset[Tile]:
    rank = rank_to_lead(lead)
    return frozenset(tile for tile in full_set(HIGHEST_HALF) if rank_to_lead(tile) > rank)
