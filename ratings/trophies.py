"""The trophy ladder."""

from typing import NamedTuple

FOR_A_WIN = 30
FOR_A_LOSS = -15


class Tier(NamedTuple):
    key: str
    floor: int


TIERS = (
    Tier("wood", 0),
    Tier("bronze", 150),
    Tier("silver", 450),
    Tier("gold", 1000),
    Tier("diamond", 2000),
)


def change(trophies: int, score: float) -> int:
    """The change for a score of 1, 0.5 or 0. Nobody falls below nothing."""
    return {1.0: FOR_A_WIN, 0.5: 0, 0.0: max(FOR_A_LOSS, -trophies)}[score]


def tier(trophies: int) -> Tier:
    return next(tier for tier in reversed(TIERS) if trophies >= tier.floor)
