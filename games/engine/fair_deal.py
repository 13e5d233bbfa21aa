"""The committed deal: tiles laid face down, shuffled by the players, and checked afterwards.

`static/js/fair/check.js` is the twin of the check.
"""

import hashlib
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

from games.engine.errors import NotationError
from games.engine.notation import Move, Tile
from games.engine.state import Event

SEED = re.compile(r"[0-9a-fA-F]{32}")
#: Of a downloaded proof.
FORMAT = 1

Item = TypeVar("Item")


class Slot(NamedTuple):
    tile: Tile
    salt: str


def face_down(tiles: Sequence[Tile], rng: random.Random) -> tuple[Slot, ...]:
    """The tiles in a secret order, each with a fresh salt."""
    return tuple(Slot(tile, rng.randbytes(16).hex()) for tile in rng.sample(tiles, len(tiles)))


def commitment(match_id: str, round_number: int, index: int, slot: Slot) -> str:
    return _hash(f"{match_id}:{round_number}:{index}:{slot.tile}:{slot.salt}")


def commitments(match_id: str, round_number: int, slots: Sequence[Slot]) -> list[str]:
    return [commitment(match_id, round_number, *entry) for entry in enumerate(slots)]


def dealing_order(commitments: Sequence[str], seeds: Sequence[str]) -> list[int]:
    """The slots in the order dealt: each seat's hand in turn, then the pile from its front."""
    key = _hash(f"{','.join(commitments)}|{','.join(seeds)}")
    return sorted(range(len(commitments)), key=lambda index: _hash(f"{key}:{index}"))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class DamagedFileError(ValueError):
    """The file is not a whole deal proof."""


class Verdict(NamedTuple):
    status: Literal["verified", "failed", "unchecked"]
    cause: str = ""


class Opening(NamedTuple):
    slot: int
    tile: Tile
    salt: str


@dataclass(frozen=True)
class Evidence:
    """A downloaded file: what one player stored and saw, and the server's proof."""

    match: str
    round: int
    seat: int
    seats: int
    computers: list[int]
    stored_commitments: list[str]
    seed: str
    dealt: list[Tile]
    held: list[Tile]
    events: list[Event]
    shown_hands: list[list[Tile]]
    commitments: list[str]
    seeds: list[str]
    openings: list[Opening]

    @staticmethod
    def from_json(data: object) -> "Evidence":
        file = _Fields(data, "")
        if (version := file.get("format", int)) != FORMAT:
            raise DamagedFileError(f"its format is {version}, and this program reads {FORMAT}")
        saw, proof = (
            _Fields(file.get("saw", dict), "saw."),
            _Fields(file.get("proof", dict), "proof."),
        )
        evidence = Evidence(
            match=file.get("match", str),
            round=file.get("round", int),
            seat=file.get("seat", int),
            seats=file.get("seats", int),
            computers=file.each("computers", int, int),
            stored_commitments=file.each("commitments", str, str),
            seed=file.get("seed", str),
            dealt=saw.each("dealt", str, Tile.parse),
            held=saw.each("held", str, Tile.parse),
            events=saw.each("events", dict, _read_event),
            shown_hands=saw.each("shown_hands", list, lambda h: [Tile.parse(str(t)) for t in h]),
            commitments=proof.each("commitments", str, str),
            seeds=proof.each("seeds", str, str),
            openings=proof.each("openings", dict, _read_opening),
        )
        named = [evidence.seat, *evidence.computers, *(event.seat for event in evidence.events)]
        if not all(0 <= seat < evidence.seats for seat in named):
            raise DamagedFileError(f"it names a seat that is not one of its {evidence.seats}")
        if not evidence.dealt or not evidence.seed:
            raise DamagedFileError("it has no dealt hand, or no seed")
        return evidence


def check(evidence: Evidence) -> Verdict:
    if cause := _broken_promise(evidence):
        return Verdict("failed", cause)
    if evidence.seeds[evidence.seat] != evidence.seed:
        return Verdict("unchecked", "seed-unused")
    if not _tiles_followed_the_order(evidence):
        return Verdict("failed", "order")
    return Verdict("verified")


def _broken_promise(evidence: Evidence) -> str | None:
    commitments, seeds, openings = evidence.commitments, evidence.seeds, evidence.openings
    if commitments != evidence.stored_commitments:
        return "commitments"
    if len(seeds) != evidence.seats or not all(SEED.fullmatch(s) for s in seeds if s):
        return "seeds"
    if any(seeds[seat] for seat in evidence.computers):
        return "computer-seed"
    for slot, tile, salt in openings:
        made = commitment(evidence.match, evidence.round, slot, Slot(tile, salt))
        if not 0 <= slot < len(commitments) or made != commitments[slot]:
            return "opening"
    if len({opening.tile for opening in openings}) < len(openings):
        return "duplicate"
    return None


def _tiles_followed_the_order(evidence: Evidence) -> bool:
    """Deal the slots again, with None for each tile that is still face down."""
    opened = {opening.slot: opening.tile for opening in evidence.openings}
    order = [opened.get(i) for i in dealing_order(evidence.commitments, evidence.seeds)]
    size = len(evidence.dealt)
    hands = [order[seat * size : (seat + 1) * size] for seat in range(evidence.seats)]
    pile = order[evidence.seats * size :]
    received = set(hands[evidence.seat])
    if received != set(evidence.dealt):
        return False
    for event in evidence.events:
        hand = hands[event.seat]
        if event.drew:
            if not pile or (event.seat == evidence.seat and event.drawn_tile != pile[0]):
                return False
            received.add(event.drawn_tile)
            hand.append(pile.pop(0))
        elif event.move.tile:
            if event.move.tile not in hand:
                return False
            hand.remove(event.move.tile)
    shown = zip(evidence.shown_hands, hands, strict=False)
    return received.issuperset(evidence.held) and all(set(a) == set(b) for a, b in shown)


class _Fields:
    """A JSON object whose every fault is reported by name."""

    def __init__(self, data: object, prefix: str) -> None:
        if not isinstance(data, dict):
            raise DamagedFileError("it is not a JSON object")
        self.data, self.prefix = data, prefix

    def get(self, name: str, kind: type[Item]) -> Item:
        if name not in self.data:
            raise DamagedFileError(f"“{self.prefix}{name}” is missing")
        return self._checked(self.data[name], kind, name)

    def each(self, name: str, kind: type, read: Callable[[Any], Item]) -> list[Item]:
        try:
            return [read(self._checked(item, kind, name)) for item in self.get(name, list)]
        except NotationError as error:
            raise DamagedFileError(f"in “{self.prefix}{name}”, {error}") from None

    def _checked(self, value: object, kind: type[Item], name: str) -> Item:
        if type(value) is not kind or (isinstance(value, str) and not value.isascii()):
            raise DamagedFileError(
                f"“{self.prefix}{name}” holds {value!r:.40}, which can't be right"
            )
        return value


def _read_event(data: dict[str, object]) -> Event:
    event = _Fields(data, "saw.events[].")
    drawn = Tile.parse(event.get("tile", str)) if "tile" in data else None
    move = Move.parse(event.get("move", str))
    return Event(event.get("seat", int), move, drew=data.get("drew") is True, drawn_tile=drawn)


def _read_opening(data: dict[str, object]) -> Opening:
    opening = _Fields(data, "proof.openings[].")
    tile = Tile.parse(opening.get("tile", str))
    return Opening(opening.get("slot", int), tile, opening.get("salt", str))
