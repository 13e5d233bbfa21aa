"""Splits a file or a pipe into match records: one a line, or indented over many."""

import codecs
import json
import re
import select
from collections import deque
from collections.abc import Iterator
from io import RawIOBase
from typing import NamedTuple

from games.engine import Record, RecordError

#: How long a pipe has to continue an unclosed record before that is answered as cut short.
GRACE_SECONDS = 1.0

_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"?')
_CONTINUES = re.compile(rb'[\s"\]}]|[\[{]\s*$')


class Entry(NamedTuple):
    """The text of what should be one record, and the line that it starts on."""

    line: int
    text: bytes

    def record(self) -> Record:
        try:
            return Record.from_json(self._json())
        except RecursionError:
            raise RecordError(f"line {self.line}: the JSON is nested too deeply") from None

    def _json(self) -> object:
        try:
            return json.loads(self.text.decode())
        except UnicodeDecodeError as error:
            line = self.line + self.text.count(b"\n", 0, error.start)
            raise RecordError(f"line {line}: the text is not UTF-8") from None
        except json.JSONDecodeError as error:
            where = f"line {self.line + error.lineno - 1}, column {error.colno}"
            raise RecordError(f"{where}: not JSON: {error.msg.removesuffix(' at')}") from None
        except ValueError:
            raise RecordError(f"line {self.line}: a number has too many digits") from None


def read_entries(stream: RawIOBase) -> Iterator[Entry]:
    """Never waits for input that a finished record doesn't need, so that pipes can converse."""
    lines = _Lines(stream)
    while lines.peek() is not None:
        text = [lines.take()]
        first, depth = lines.taken, _depth(text[0])
        while depth > 0 and (line := lines.peek(GRACE_SECONDS)) is not None and _continues(line):
            text.append(lines.take())
            depth += _depth(line)
        if text[0].strip():
            yield Entry(first, b"\n".join(text))


def _depth(line: bytes) -> int:
    """How many more brackets the line opens than it closes."""
    bare = _STRING.sub(b"", line)
    return bare.count(b"{") + bare.count(b"[") - bare.count(b"}") - bare.count(b"]")


def _continues(line: bytes) -> bool:
    """A record that was cut short must not swallow the next."""
    is_whole_record = line.lstrip().startswith(b"{") and b'"format"' in line and not _depth(line)
    return not line or (bool(_CONTINUES.match(line)) and not is_whole_record)


class _Lines:
    def __init__(self, stream: RawIOBase) -> None:
        self.stream = stream
        self.taken = 0
        self.ready: deque[bytes] = deque()
        self.partial = bytearray()
        self.last_chunk: bytes | None = None

    def peek(self, timeout: float | None = None) -> bytes | None:
        """The next line, or None if the input ends or stays silent."""
        while not self.ready and self.last_chunk != b"" and self._has_input(timeout):
            self._read()
        return self.ready[0] if self.ready else None

    def take(self) -> bytes:
        self.taken += 1
        # Any line may have the mark, since files get joined.
        return self.ready.popleft().removeprefix(codecs.BOM_UTF8)

    def _has_input(self, timeout: float | None) -> bool:
        try:
            return bool(select.select([self.stream], [], [], timeout)[0])
        except OSError:  # Windows can only poll sockets.
            return True

    def _read(self) -> None:
        previous, chunk = self.last_chunk, self.stream.read(1 << 16) or b""
        self.last_chunk = chunk
        marks = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        if previous is None and (chunk.startswith(marks) or chunk[:4].count(0) >= 2):
            raise RecordError("the input is UTF-16 or is not text: save it as UTF-8")
        if not chunk and self.partial:
            self.ready.append(bytes(self.partial))
        if previous and previous.endswith(b"\r"):
            chunk = chunk.removeprefix(b"\n")
        for piece in chunk.splitlines(keepends=True):
            self.partial += piece
            if piece.endswith((b"\r", b"\n")):
                self.ready.append(bytes(self.partial.rstrip(b"\r\n")))
                self.partial.clear()
