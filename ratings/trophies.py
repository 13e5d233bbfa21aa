"""The trophy ladder."""

from typing import NamedTuple

FOR_A_WIN = 30
FOR_A_LOSS = -15


class Tier(NamedTuple):
    key: str
    floor: int


class Promotion(NamedTuple):
    """The way from one tier's floor to the next tier."""

    tier: Tier
    earned: int
    needed: int

    @property
    def missing(self) -> int:
        return self.needed - self.earned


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


def promotion(trophies: int) -> Promotion | None:
    """None in the top tier."""
    floor = tier(trophies).floor
    above = next((tier for tier in TIERS if tier.floor > trophies), None)
    return Promotion(above, trophies - floor, above.floor - floor) if above else None
