"""Splits a file or a pipe into match records: one a line, indented over many, or in an array."""

import codecs
import json
import re
import select
from collections.abc import Iterator
from contextlib import suppress
from io import RawIOBase
from typing import Any

from games.engine import Record, RecordError

#: How long a pipe has to continue an unclosed record before that is answered as cut short.
GRACE_SECONDS = 1.0
#: For one record, or one array of them. A file may hold any number of either.
MAX_MEBIBYTES = 8
#: Each move copies its round's events, so the time grows with the square of their number.
MAX_MOVES = 20_000
CHUNK = 2**20

_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"?')
_CONTINUES = re.compile(rb'[\s"\]},]|[\[{]\s*$')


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


def _parse(text: bytearray, first_line: int) -> Any:
    try:
        return json.loads(text.decode())
    except UnicodeDecodeError as error:
        line = first_line + text.count(b"\n", 0, error.start)
        raise RecordError(f"line {line}: the text is not UTF-8") from None
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise RecordError(f"{where}: not JSON: {error.msg.removesuffix(' at')}") from None
    except ValueError:
        raise RecordError(f"line {first_line}: a number has too many digits") from None
    except RecursionError:
        raise RecordError(f"line {first_line}: the JSON is nested too deeply") from None


def _values(stream: RawIOBase) -> Iterator[tuple[int, bytearray]]:
    """The text of what should be one JSON value, with the number of its first line."""
    text, number, first, depth = bytearray(), 0, 0, 0
    is_array = awaits_item = False
    for line in _lines(stream):
        if text and (line is None or not (awaits_item or _continues(line))):
            yield first, text
            text = bytearray()
        if line is None:
            continue
        number += 1
        bare = line.strip()
        if text:
            text += b"\n" + line
        elif bare:
            text, first, depth, is_array = bytearray(line), number, 0, bare.startswith(b"[")
        _require_within_limit(text)
        if bare:
            depth += _depth(bare)
            awaits_item = is_array and bare.endswith((b"[", b","))
        if text and depth <= 0:
            yield first, text
            text = bytearray()


def _depth(line: bytes) -> int:
    """How many more brackets the line opens than it closes."""
    bare = _STRING.sub(b"", line)
    return bare.count(b"{") + bare.count(b"[") - bare.count(b"}") - bare.count(b"]")


def _continues(line: bytes) -> bool:
    """A record that was cut short must not swallow the next."""
    is_whole_record = line.lstrip().startswith(b"{") and b'"format"' in line and not _depth(line)
    return not line or (bool(_CONTINUES.match(line)) and not is_whole_record)


def _lines(stream: RawIOBase) -> Iterator[bytes | None]:
    """Each line, with None wherever the input falls silent, and at its end."""
    rest, chunk = b"", stream.read(CHUNK) or b""
    if 0 in chunk[:4]:
        raise RecordError("the input is UTF-16 or is not text: save it as UTF-8")
    while chunk:
        lines = (rest + chunk).splitlines(keepends=True)
        rest = b"" if chunk.endswith(b"\n") else lines.pop()
        yield from map(_trimmed, lines)
        _require_within_limit(rest)
        with suppress(OSError):  # Windows can only poll sockets.
            if not select.select([stream], [], [], GRACE_SECONDS)[0]:
                yield None
        chunk = stream.read(CHUNK) or b""
    if rest:
        yield _trimmed(rest)
    yield None


def _trimmed(line: bytes) -> bytes:
    # Any line may have the mark, since files get joined.
    return line.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n")


def _require_within_limit(text: bytes | bytearray) -> None:
    if len(text) > MAX_MEBIBYTES * 2**20:
        raise RecordError(
            f"a record or an array is over the limit of {MAX_MEBIBYTES} MiB, so reading stops "
            "here. A file with one record a line may be of any size"
        )
