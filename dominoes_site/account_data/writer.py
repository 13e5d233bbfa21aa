"""The process that works out a player's matches and writes their file.

It reads pickles: the file's text without its matches, then each match, then None. It writes the
file, gzipped, and holds one match at a time.
"""

import gzip
import json
import pickle
import sys
from collections.abc import Iterator
from typing import Any

import django
import orjson
from django.core.serializers.json import DjangoJSONEncoder

from games.engine import GAMES
from games.engine.past import PastRound, as_seen
from games.engine.storage import load_state

MATCHES = '\n "matches": ['
#: Harder packing takes longer than all else here.
GZIP_LEVEL = 3


def to_text(data: dict[str, Any]) -> str:
    return json.dumps(data, indent=1, cls=DjangoJSONEncoder)


def main() -> None:
    parts = iter(lambda: pickle.load(sys.stdin.buffer), None)
    with gzip.open(sys.stdout.buffer, "wt", GZIP_LEVEL, newline="") as file:
        file.writelines(_text(parts))


def _text(parts: Iterator[Any]) -> Iterator[str]:
    before, after = next(parts).split(MATCHES)
    yield before + MATCHES
    comma = ""
    for part in parts:
        yield comma + f"\n{_match(*part)}".replace("\n", "\n  ")
        comma = ","
    yield f"\n {after}" if comma else after


def _match(facts: dict[str, Any], position: str, rounds: list[PastRound]) -> str:
    final = load_state(position)
    if final.game not in GAMES:
        # An app adds it as it starts. Starting them all takes longer than most downloads.
        django.setup()
    # A live match may have been dealt again since its position was read.
    seen = [as_seen(final, past) for past in rounds[: final.round]]
    # `json` is slow to indent. orjson indents by two, and no text in a round has a space in it.
    text = orjson.dumps({"rounds": seen}, option=orjson.OPT_INDENT_2).decode().replace("  ", " ")
    return to_text(facts).removesuffix("\n}") + "," + text.removeprefix("{")
