"""Examples and lessons. Each is dealt and played by the engine, so none can break a rule."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from games.engine import Deal, Line, Move, Options, Rules, State, Tile, rules_of
from games.engine.notation import total_pips
from games.engine.options import NO_OPTIONS
from games.engine.wire import board_to_json

READER = 0
LENGTH = "quick"


class Suit(NamedTuple):
    """Where the tiles that bear one number are, as far as the reader can tell."""

    number: int
    on_table: int
    in_hand: int
    unseen: int


@dataclass(frozen=True)
class Position:
    """A state, and the figures that a caption quotes from it. The reader has the first seat."""

    state: State

    def after(self, moves: str) -> "Position":
        state = self.state
        for move in moves.split():
            state = rules_of(state).apply(state, Move.parse(move))
        return Position(state)

    @property
    def table_json(self) -> str:
        board = board_to_json(self.state.board, rules_of(self.state))
        return json.dumps({"round": self.state.round, **board})

    @property
    def is_coloured(self) -> bool:
        return rules_of(self.state).highest_half > 6

    @property
    def ends(self) -> dict[str, int]:
        return self.state.board.ends

    @property
    def yours(self) -> list[str]:
        return [str(tile) for tile in self.state.hands[READER]]

    @property
    def theirs(self) -> list[str]:
        return [str(tile) for tile in self.state.hands[READER + 1]]

    @property
    def playable(self) -> set[str]:
        """The reader's tiles that could be played now."""
        if self.state.turn != READER:
            return set()
        moves = rules_of(self.state).legal_moves(self.state)
        return {str(move.tile) for move in moves if move.tile}

    @property
    def laid(self) -> list[str]:
        return [str(laid.tile) for laid in self.state.board.laid]

    @property
    def last_tile(self) -> str:
        return self.laid[-1]

    @property
    def last_points(self) -> int:
        return self.state.events[-1].points

    @property
    def draws(self) -> int:
        return sum(event.drew for event in self.state.events)

    @property
    def pips(self) -> list[int]:
        return [total_pips(hand) for hand in self.state.hands]

    @property
    def table_pips(self) -> int:
        return total_pips(laid.tile for laid in self.state.board.laid)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.state.scores

    @property
    def awarded(self) -> tuple[int, ...]:
        return self.state.results[-1].awarded

    @property
    def hands(self) -> list[list[str]]:
        return [[str(tile) for tile in hand] for hand in self.state.hands]

    @property
    def items(self) -> dict[str, int]:
        """How the round was counted, by code, with underscores for the sake of templates."""
        items = rules_of(self.state).reckon(self.state.board, self.state.results)
        return {code.replace("-", "_"): points for code, points in items}

    @property
    def count_sum(self) -> str:
        """The count of the ends, written out: `8 + 1 = 9`."""
        line = self.state.board
        assert isinstance(line, Line)
        return f"{' + '.join(map(str, line.count_terms.values()))} = {line.count}"

    @property
    def scoring_counts(self) -> dict[int, int]:
        """What each count of two ends is worth, unless that is nothing."""
        rules = rules_of(self.state)
        numbers = range(rules.highest_half + 1)
        counts = sorted(map(sum, combinations([*numbers, *(2 * half for half in numbers)], 2)))
        return {count: points for count in counts if (points := rules.points_for_count(count))}

    @property
    def suits(self) -> list[Suit]:
        numbers = range(rules_of(self.state).highest_half + 1)
        suits = []
        for number in numbers:
            on_table = sum(number in laid.tile for laid in self.state.board.laid)
            in_hand = sum(number in tile for tile in self.state.hands[READER])
            suits.append(Suit(number, on_table, in_hand, len(numbers) - on_table - in_hand))
        return suits


def dealt(rules: Rules, hands: Sequence[str], pile: str = "") -> Position:
    """A first round whose hands and pile begin with the tiles named. The rest fill in, in order."""
    *held, top = ([Tile.parse(text) for text in tiles.split()] for tiles in (*hands, pile))
    named = {tile for tiles in (*held, top) for tile in tiles}
    rest = (tile for tile in rules.tiles(1) if tile not in named)
    filled = tuple((*hand, *islice(rest, rules.hand_size - len(hand))) for hand in held)
    return Position(rules.deal(rules.start(LENGTH), Deal(filled, (*top, *rest))))


def played_out(rules: Rules, seed: int) -> Position:
    """The end of a shuffled first round in which everyone plays their heaviest tile."""
    tiles = list(rules.tiles(1))
    Random(seed).shuffle(tiles)
    state = rules.deal(rules.start(LENGTH), rules.split(tiles))
    while moves := rules.legal_moves(state):
        state = rules.apply(state, max(moves, key=lambda move: move.tile.pips if move.tile else 0))
    return Position(state)


class Step(NamedTuple):
    #: What the learner reads first. The browser fills in the `%(letter)s` of the move's end, or
    #: the `%(owner)s` of its train.
    line: StrOrPromise
    #: The learner's move, and then every move up to the next step.
    moves: str


class PlayedStep(NamedTuple):
    line: StrOrPromise
    move: Move
    #: The positions to show after it, ending with the one in which the next step is asked.
    states: list[State]


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """One set round."""

    hands: Sequence[str]
    pile: str = ""
    steps: Sequence[Step]
    closing: StrOrPromise
    options: Options = NO_OPTIONS

    def opening(self, rules: Rules) -> State:
        return dealt(rules.with_options(self.options), self.hands, self.pile).state

    def played(self, rules: Rules) -> Iterator[PlayedStep]:
        """A step that holds later moves of the learner's too skips to its end."""
        state = self.opening(rules)
        for line, text in self.steps:
            moves, states = [Move.parse(move) for move in text.split()], []
            for move in moves:
                state = rules_of(state).apply(state, move)
                states.append(state)
            skips = any(each.turn == READER for each in states[:-1])
            yield PlayedStep(line, moves[0], [states[0], state] if skips else states)
