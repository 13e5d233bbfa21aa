"""House rules: what a game lets its players change, and what they chose."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from games.engine.errors import OptionError

Value = bool | int | str


@dataclass(frozen=True)
class Option:
    """One thing that can be changed. Forms, checks and words all start from this."""

    name: str
    values: Sequence[Value]

    def check(self, value: object) -> Value:
        # By type too, since Python takes `True` for 1.
        if (
            isinstance(value, Value)
            and type(value) is type(self.values[0])
            and value in self.values
        ):
            return value
        raise OptionError(self.name, f"{self.name} must be {self._allowed()}, not {value!r}")

    def _allowed(self) -> str:
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]}"
        return "one of " + ", ".join(str(value).lower() for value in self.values)


class Options(Mapping[str, Value]):
    """The options chosen for a match, by name. Unlike a dict it can't change, and has a hash."""

    def __init__(self, chosen: Mapping[str, Value] | None = None) -> None:
        self._chosen = dict(chosen or {})

    def __getitem__(self, name: str) -> Value:
        return self._chosen[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._chosen)

    def __len__(self) -> int:
        return len(self._chosen)

    def __hash__(self) -> int:
        return hash(frozenset(self._chosen.items()))

    def __repr__(self) -> str:
        return f"Options({self._chosen})"


NO_OPTIONS = Options()
