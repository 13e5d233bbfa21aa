"""What lies on the table: a line of tiles, or trains."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple

from games.engine.notation import DOWN, HIGHEST_HALF, LEFT, MEXICAN, RIGHT, SEAT_TRAINS, UP, Tile


class Laid(NamedTuple):
    """A tile on the table. `outer` is the half that it left open."""

    tile: Tile
    place: str | None
    outer: int


@dataclass(frozen=True)
class Line:
    """One chain of tiles, in the order played."""

    kind: ClassVar[str] = "line"

    laid: tuple[Laid, ...] = ()
    has_spinner: bool = False

    def lay(self, tile: Tile, place: str | None) -> "Line":
        outer = tile.low if place is None else tile.other_half(self.ends[place])
        return Line((*self.laid, Laid(tile, place, outer)), self.has_spinner)

    @cached_property
    def tips(self) -> dict[str, Laid]:
        """The outermost tile of each arm that has one."""
        if not self.laid:
            return {}
        first = self.laid[0].tile
        tips = {LEFT: Laid(first, LEFT, first.high), RIGHT: Laid(first, RIGHT, first.low)}
        tips.update((laid.place, laid) for laid in self.laid if laid.place)
        return tips

    @cached_property
    def spinner(self) -> Tile | None:
        if not self.has_spinner:
            return None
        return next((laid.tile for laid in self.laid if laid.tile.is_double), None)

    @cached_property
    def ends(self) -> dict[str, int]:
        """The value of each open end."""
        ends = {place: tip.outer for place, tip in self.tips.items()}
        if self.spinner and self.spinner not in (self.tips[LEFT].tile, self.tips[RIGHT].tile):
            ends.setdefault(UP, self.spinner.high)
            ends.setdefault(DOWN, self.spinner.high)
        return ends

    @cached_property
    def count_terms(self) -> dict[str, int]:
        """What each end adds to the count."""
        lone = len(self.laid) == 1
        return {
            place: tip.tile.pips if tip.tile.is_double and not lone else tip.outer
            for place, tip in self.tips.items()
        }

    @property
    def count(self) -> int:
        return sum(self.count_terms.values())


@dataclass(frozen=True)
class Trains:
    """Mexican Train's trains, in the order played."""

    kind: ClassVar[str] = "trains"

    engine: Tile
    laid: tuple[Laid, ...] = ()
    markers: frozenset[int] = frozenset()
    open_double: str | None = None
    seats: int = 4
    highest_half: int = HIGHEST_HALF
    #: The seat that is in its opening run, and all those that have begun theirs.
    runner: int | None = None
    have_run: frozenset[int] = frozenset()

    def lay(self, tile: Tile, place: str | None) -> "Trains":
        assert place is not None
        laid = (*self.laid, Laid(tile, place, tile.other_half(self.ends[place])))
        # With every tile of its number down, none is left to cover a double with.
        coverable = (
            tile.is_double and sum(tile.high in one.tile for one in laid) <= self.highest_half
        )
        return replace(self, laid=laid, open_double=place if coverable else None)

    @cached_property
    def ends(self) -> dict[str, int]:
        """The value at the end of each train, whoever may play on it."""
        ends = dict.fromkeys((*SEAT_TRAINS[: self.seats], MEXICAN), self.engine.high)
        ends.update((laid.place, laid.outer) for laid in self.laid if laid.place)
        return ends

    def places_for(self, seat: int) -> tuple[str, ...]:
        """The trains that a seat may play on."""
        if self.open_double:
            return (self.open_double,)
        if self.runner == seat:
            return (SEAT_TRAINS[seat],)
        marked = (SEAT_TRAINS[other] for other in sorted(self.markers) if other != seat)
        return (SEAT_TRAINS[seat], MEXICAN, *marked)


Board = Line | Trains
