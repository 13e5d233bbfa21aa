"""The process that replays a player's matches and writes their file.

It reads lines of JSON: the file without its matches, then each match with its `record`. It writes
the file, gzipped, and holds one match at a time.
"""

import gzip
import json
import sys
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from textwrap import indent
from typing import Any

import django

from games.engine import Record, positions, view_for
from games.engine.wire import view_to_json

MATCHES = '\n "matches": ['


def main() -> None:
    # An app may add a game as it starts.
    django.setup()
    with gzip.open(sys.stdout.buffer, "wt", newline="") as file:
        file.writelines(_text(map(json.loads, sys.stdin)))


def _text(lines: Iterator[dict[str, Any]]) -> Iterator[str]:
    before, after = json.dumps(next(lines), indent=1).split(MATCHES)
    yield before + MATCHES
    comma = ""
    for match in lines:
        record = Record.from_json(match.pop("record"))
        match["rounds"] = _rounds(record, match["seat"], match["hidden_through"])
        yield f"{comma}\n{indent(json.dumps(match, indent=1), '  ')}"
        comma = ","
    yield f"\n {after}" if comma else after


def _rounds(record: Record, seat: int, hidden_through: int) -> list[dict[str, Any]]:
    """Built from the seat's views alone, like everything else that a player is given."""
    rounds = []
    for number, states in groupby(positions(record), attrgetter("round")):
        if number:
            played, viewpoint = list(states), seat if number > hidden_through else None
            first, last = (view_to_json(view_for(played[i], viewpoint)) for i in (0, -1))
            ending = {key: last[key] for key in ("events", "shown_hands", "scores")}
            rounds.append({"hand": first["hand"], **ending})
    return rounds
