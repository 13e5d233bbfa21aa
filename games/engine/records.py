"""The match record: every deal and move of a match, as JSON."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from games.engine.errors import DealError, IllegalMoveError, NotationError, OptionError, RecordError
from games.engine.moves import Move
from games.engine.options import NO_OPTIONS, Options
from games.engine.registry import GAMES, rules_of
from games.engine.rules import Leaving, Rules
from games.engine.state import Deal, State
from games.engine.tiles import Tile

FORMATS = (1, 2)
#: Without options these are written in format 1, which older programs can read.
FORMAT_1_GAMES = ("duel", "draw", "all-fives", "mexican-train")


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
        if type(data.get("format")) is not int or data["format"] not in FORMATS:
            raise RecordError(f"unknown format {data.get('format')!r}: it must be 1 or 2")
        rules = _read_rules(data)
        goals = rules.goals
        length = data.get("length") if goals else ""
        if not isinstance(length, str) or (goals and length not in goals):
            raise RecordError(f"unknown length {length!r}: it must be one of {', '.join(goals)}")
        forfeit = data.get("forfeit")
        if forfeit is not None and (type(forfeit) is not int or not 0 <= forfeit < rules.seats):
            seats = " or ".join(map(str, range(rules.seats)))
            raise RecordError(f"forfeit must be seat {seats}, not {forfeit!r}")
        rounds = enumerate(_list(data.get("rounds"), "rounds"), 1)
        played = tuple(_read_round(*entry) for entry in rounds)
        return Record(rules.key, length, played, forfeit, rules.options)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"format": 1, "game": self.game}
        if self.options or self.game not in FORMAT_1_GAMES:
            data |= {"format": 2, "options": dict(self.options)}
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


def _read_rules(data: dict[str, object]) -> Rules:
    game = data.get("game")
    if not isinstance(game, str) or game not in GAMES:
        raise RecordError(f"unknown game {game!r}: it must be one of {', '.join(GAMES)}")
    if data["format"] == 1:
        if game not in FORMAT_1_GAMES:
            raise RecordError(f"a record of {game} needs format 2")
        return GAMES[game]
    options = data.get("options", {})
    if not isinstance(options, dict):
        raise RecordError("options must be a JSON object")
    try:
        return GAMES[game].with_options(options)
    except OptionError as error:
        raise RecordError(f"options: {error}") from error


def _read_round(number: int, data: object) -> RoundRecord:
    where = f"round {number}"
    if not isinstance(data, dict):
        raise RecordError(f"{where} must be a JSON object")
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
    """Records get typed by hand, so letter case and spaces around a move's parts are let pass."""
    try:
        return Move.parse("@".join(part.strip() for part in str(text).lower().split("@")))
    except NotationError as error:
        raise RecordError(f"{where}: {error}") from error


def _list(data: object, where: str) -> list[object]:
    if not isinstance(data, list):
        raise RecordError(f"{where} must be a list")
    return data
