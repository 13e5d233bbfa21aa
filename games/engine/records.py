"""The match record: every deal and move of a match, as JSON."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from games.engine.errors import DealError, IllegalMoveError, NotationError, OptionError, RecordError
from games.engine.notation import Move, Tile
from games.engine.options import NO_OPTIONS, Options
from games.engine.rules import Leaving, Rules
from games.engine.state import Deal, State
from games.engine.variants import GAMES, rules_of

FORMATS = (1, 2)
#: Format 1 is only read. It has no options, and no other games than these.
FORMAT_1_GAMES = ("duel", "draw", "all-fives", "mexican-train")

Choice = TypeVar("Choice", int, str)


@dataclass(frozen=True)
class RoundRecord:
    deal: Deal
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Record:
    game: str
    length: str
    rounds: tuple[RoundRecord, ...]
    forfeit: int | None = None
    options: Options = NO_OPTIONS

    @staticmethod
    def from_json(data: object) -> "Record":
        """Read parsed JSON. Whether its deals and moves are legal is for `replay` to find."""
        if not isinstance(data, dict):
            raise RecordError("a record must be a JSON object")
        data = _tidied(data)
        _one_of(FORMATS, data, "format")
        rules = _read_rules(data)
        length = _one_of(tuple(rules.goals), data, "length") if rules.goals else ""
        forfeit = data.get("forfeit")
        if forfeit is not None and (type(forfeit) is not int or not 0 <= forfeit < rules.seats):
            seats = " or ".join(map(str, range(rules.seats)))
            raise RecordError(f"forfeit must be seat {seats}, not {forfeit!r}")
        rounds = enumerate(_list(data.get("rounds"), "rounds"), 1)
        played = tuple(_read_round(*entry) for entry in rounds)
        return Record(rules.key, length, played, forfeit, rules.options)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"format": 2, "game": self.game, "options": dict(self.options)}
        if self.length:
            data["length"] = self.length
        data["rounds"] = [
            {
                "hands": [[str(tile) for tile in hand] for hand in played.deal.hands],
                "pile": [str(tile) for tile in played.deal.pile],
                "moves": [str(move) for move in played.moves],
            }
            for played in self.rounds
        ]
        if self.forfeit is not None:
            data["forfeit"] = self.forfeit
        return data


def positions(record: Record) -> Iterator[State]:
    """The start, then the position after each deal, each move and any forfeit."""
    rules = rules_of(record)
    state = rules.start(record.length)
    yield state
    for number, played in enumerate(record.rounds, 1):
        try:
            state = rules.deal(state, played.deal)
        except DealError as error:
            raise RecordError(f"round {number}: {error}") from error
        yield state
        for index, move in enumerate(played.moves, 1):
            try:
                state = rules.apply(state, move)
            except IllegalMoveError as error:
                raise RecordError(f"round {number}, move {index} ({move}): {error}") from error
            yield state
    if record.forfeit is not None:
        if rules.leaving(rated=True) is not Leaving.FORFEIT:
            raise RecordError(f"forfeit: a match of {rules.key} can't be forfeited")
        if state.winners is not None:
            raise RecordError("forfeit: the moves already finish the match")
        yield rules.forfeit(state, record.forfeit)


def replay(record: Record) -> State:
    """The position at which a record stops."""
    return deque(positions(record), maxlen=1).pop()


def as_meant(value: object) -> object:
    """Records get typed by hand, and saved by programs that write 2 as 2.0."""
    if isinstance(value, str):
        return value.strip().lower()
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _tidied(data: dict[Any, object]) -> dict[Any, object]:
    """A key that is spelled exactly outweighs one that is not."""
    return {as_meant(key): as_meant(data.get(as_meant(key), data[key])) for key in data}


def _one_of(allowed: Sequence[Choice], data: dict[str, object], key: str) -> Choice:
    value = data.get(key)
    for each in allowed:
        if each == value and type(each) is type(value):
            return each
        if str(each) == value:
            raise RecordError(f"{key} must be a number, with no quotes around it")
    fault = f'the record has no "{key}"' if value is None else f"unknown {key} {value!r}"
    raise RecordError(f"{fault}: it must be one of {', '.join(map(str, allowed))}")


def _read_rules(data: dict[str, object]) -> Rules:
    game = _one_of(tuple(GAMES), data, "game")
    if data["format"] == 1:
        if game not in FORMAT_1_GAMES:
            raise RecordError(f"a record of {game} needs format 2")
        return GAMES[game]
    options = data.get("options", {})
    if not isinstance(options, dict):
        raise RecordError("options must be a JSON object")
    try:
        return GAMES[game].with_options(_tidied(options))
    except OptionError as error:
        raise RecordError(f"options: {error}") from error


def _read_round(number: int, data: object) -> RoundRecord:
    where = f"round {number}"
    if not isinstance(data, dict):
        raise RecordError(f"{where} must be a JSON object")
    data = _tidied(data)
    hands = enumerate(_list(data.get("hands"), f"{where}: hands"))
    deal = Deal(
        tuple(_read_tiles(hand, f"{where}: seat {seat}'s hand") for seat, hand in hands),
        _read_tiles(data.get("pile"), f"{where}: the pile"),
    )
    moves = enumerate(_list(data.get("moves", []), f"{where}: moves"), 1)
    return RoundRecord(deal, tuple(_read_move(text, f"{where}, move {i}") for i, text in moves))


def _read_tiles(data: object, where: str) -> tuple[Tile, ...]:
    try:
        return tuple(Tile.parse(str(text).strip()) for text in _list(data, where))
    except NotationError as error:
        raise RecordError(f"{where}: {error}") from error


def _read_move(text: object, where: str) -> Move:
    try:
        return Move.parse("@".join(part.strip() for part in str(text).lower().split("@")))
    except NotationError as error:
        raise RecordError(f"{where}: {error}") from error


def _list(data: object, where: str) -> list[object]:
    if data is None:
        raise RecordError(f"{where} must be a list, but is missing")
    if not isinstance(data, list):
        raise RecordError(f"{where} must be a list")
    return data
