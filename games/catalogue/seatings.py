"""How many play, which forms ask as one choice in place of the options `seats` and `pairs`."""

from typing import NamedTuple, Self

from django.utils.translation import gettext, ngettext

from games.engine import Rules
from games.engine.options import Value

SEATING_OPTIONS = ("seats", "pairs")


class Seating(NamedTuple):
    seats: int
    in_pairs: bool = False

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(rules.seats, rules.has_pairs)

    @property
    def key(self) -> str:
        """As the form field `players` and a device's record have it."""
        return "pairs" if self.in_pairs else str(self.seats)

    @property
    def options(self) -> dict[str, Value]:
        return {"seats": self.seats, "pairs": True} if self.in_pairs else {"seats": self.seats}

    @property
    def has_two_sides(self) -> bool:
        return self.in_pairs or self.seats == 2

    @property
    def short_name(self) -> str:
        return gettext("2 v 2") if self.in_pairs else str(self.seats)

    @property
    def name(self) -> str:
        if self.in_pairs:
            return self.short_name
        text = ngettext("%(seats)d player", "%(seats)d players", self.seats)
        return text % {"seats": self.seats}


def seatings_of(rules: Rules) -> list[Seating]:
    """Every one that this game allows, with the fewest players first."""
    offered = {option.name: option.values for option in rules.offered}
    seatings = [Seating(int(seats)) for seats in offered.get("seats", ())] or [Seating.of(rules)]
    return [*seatings, Seating(4, in_pairs=True)] if "pairs" in offered else seatings
