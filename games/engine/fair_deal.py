"""The committed deal of `docs/fair-deal.md`: tiles laid face down, then shuffled by the players."""

import hashlib
import random
import re
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.tiles import Tile

SEED = re.compile(r"[0-9a-fA-F]{32}")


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
