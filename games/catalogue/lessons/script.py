"""A lesson is one set round. The engine plays it, so it can't break a rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from games.catalogue.positions import READER, dealt
from games.engine import Move, Rules, State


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
    hands: Sequence[str]
    pile: str = ""
    steps: Sequence[Step]
    closing: StrOrPromise

    def opening(self, rules: Rules) -> State:
        return dealt(rules, self.hands, self.pile).state

    def played(self, rules: Rules) -> Iterator[PlayedStep]:
        """A step that holds later moves of the learner's too skips to its end."""
        state = self.opening(rules)
        for line, text in self.steps:
            moves, states = [Move.parse(move) for move in text.split()], []
            for move in moves:
                state = rules.apply(state, move)
                states.append(state)
            skips = any(each.turn == READER for each in states[:-1])
            yield PlayedStep(line, moves[0], [states[0], state] if skips else states)
