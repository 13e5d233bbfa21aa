"""Splits a file or a pipe into match records: one a line, indented over many, or in an array."""

import codecs
import json
import re
import select
from collections.abc import Iterator
from contextlib import suppress
from io import IncrementalNewlineDecoder, RawIOBase
from typing import Any

from games.engine import Record, RecordError

#: How long a pipe has to continue an unclosed record before that is answered as cut short.
GRACE_SECONDS = 1.0
#: For one record, or one array of them. A file may hold any number of either.
MAX_MEBIBYTES = 8
#: Each move copies its round's events, so the time grows with the square of their number.
MAX_MOVES = 20_000
CHUNK = 2**18

_NOT_BLANK = re.compile(r"[^ \t\n]")
_END_OF_LINE = re.compile(r"[ \t]*\n")
#: Where reading goes on after a mistake: at a line that is not the inside of an indented record.
_FRESH_LINE = re.compile(
    r"""(?<![\[,])\n(?=[\[{]\n)          # a bracket alone, unless it opens an item of a list
    | \n(?![\s\0"\]},]|[\[{]\n)(?=.)     # any other line that does not carry on from the last
    | \n(?=[ \t]+\{.*\}\n)               # a whole object, however far it is indented""",
    re.VERBOSE,
)


def read_records(stream: RawIOBase) -> Iterator[Record | RecordError]:
    """Each record, or why it can't be read. Raises `RecordError` if reading can't go on.

    It never waits for input that a finished record doesn't need, so that pipes can converse.
    """
    for first_line, text in _values(stream):
        try:
            data = _parse(text, first_line)
        except RecordError as error:
            yield error
            continue
        holds_records = isinstance(data, list) and any(isinstance(item, dict) for item in data)
        yield from map(_record, data if holds_records else [data])


def _record(data: object) -> Record | RecordError:
    try:
        record = Record.from_json(data)
    except RecordError as error:
        return error
    if (moves := sum(len(played.moves) for played in record.rounds)) > MAX_MOVES:
        return RecordError(f"the record has {moves:,} moves, and the limit is {MAX_MOVES:,}")
    return record


def _parse(text: str, first_line: int) -> Any:
    try:
        text.encode()  # Fails on the bytes that could not be decoded.
        return json.loads(text)
    except UnicodeEncodeError as error:
        line = first_line + text.count("\n", 0, error.start)
        raise RecordError(f"line {line}: the text is not UTF-8, so save it as UTF-8") from None
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise RecordError(f"{where}: not JSON: {error.msg.removesuffix(' at')}") from None
    except ValueError:
        raise RecordError(f"line {first_line}: a number has too many digits") from None
    except RecursionError:
        raise RecordError(f"line {first_line}: the JSON is nested too deeply") from None


def _values(stream: RawIOBase) -> Iterator[tuple[int, str]]:
    """The text of what should be one JSON value, with the number of its first line."""
    text, line = "", 1
    for more, is_silent in _read(stream):
        # Any line may have a byte-order mark, since files get joined.
        text += more.replace("\ufeff", "")
        whole_lines, done = text[: text.rfind("\n") + 1], 0
        while end := _end_of_value(whole_lines, done, is_silent):
            _require_within_limit(value := text[done:end])
            yield line, value.rstrip()
            line, done = line + value.count("\n"), end
        _require_within_limit(text := text[done:])


def _end_of_value(lines: str, start: int, is_silent: bool) -> int | None:
    """Where the next value ends, or the mistake in its place. None if that takes more input."""
    if not (first := _NOT_BLANK.search(lines, start)):
        return None
    try:
        _, end = json.JSONDecoder().raw_decode(lines, first.start())
        if rest := _END_OF_LINE.match(lines, end):
            return rest.end()
    except (ValueError, RecursionError) as error:
        is_unfinished = isinstance(error, json.JSONDecodeError) and error.pos == len(lines)
        if is_unfinished and not is_silent:
            return None
    fresh = _FRESH_LINE.search(lines, first.start())
    return fresh.end() if fresh else len(lines) if is_silent else None


def _read(stream: RawIOBase) -> Iterator[tuple[str, bool]]:
    """The text as it arrives, and whether the input has fallen silent or ended."""
    utf_8 = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    decoder = IncrementalNewlineDecoder(utf_8, translate=True)
    while chunk := stream.read(CHUNK):
        yield decoder.decode(chunk), False
        with suppress(OSError):  # Windows can only poll sockets.
            if not select.select([stream], [], [], GRACE_SECONDS)[0]:
                yield "", True
    yield decoder.decode(b"", final=True) + "\n", True


def _require_within_limit(text: str) -> None:
    if len(text) > MAX_MEBIBYTES * 2**20:
        raise RecordError(
            f"a record or an array is over the limit of {MAX_MEBIBYTES} MiB, so reading stops "
            "here. A file with one record a line may be of any size"
        )
