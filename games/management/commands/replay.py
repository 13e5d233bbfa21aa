"""`dominoes replay`: referees match records."""

import json
import os
import random
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from io import FileIO
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots import LEVELS, choose_move
from games.catalogue import CATALOGUE
from games.engine import Record, RecordError, replay, rules_of, view_for
from games.history.record_files import read_records

#: An error quotes the bad value, which may be of any length.
MAX_ERROR_LENGTH = 400

Answer = dict[str, object]


class Command(BaseCommand):
    help = "Replay match records, and print the position that each reaches as a line of JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help="one record a line, or a JSON array; - is standard input"
        )
        parser.add_argument(
            "--suggest", choices=LEVELS, help="add this computer's move for the seat on turn"
        )
        parser.add_argument(
            "--seed", type=int, metavar="N", help="make the same view always give the same move"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path, failed = options["file"], False
        try:
            for answer in _answers(path, options["suggest"], options["seed"]):
                failed |= "error" in answer
                self.stdout.write(json.dumps(answer))
                self.stdout.flush()
        except BrokenPipeError:
            # The reader has gone. Without this, Python's last flush would complain of it.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            failed = True
        if failed:
            sys.exit(1)


def _answers(path: str, level: str | None, seed: int | None) -> Iterator[Answer]:
    record = None
    try:
        with FileIO(sys.stdin.fileno(), closefd=False) if path == "-" else FileIO(path) as stream:
            for record in read_records(stream):
                if isinstance(record, RecordError):
                    yield _refusal(record)
                else:
                    yield _referee(record, level, seed)
        if record is None:
            raise CommandError(f"{'the input' if path == '-' else path} holds no records")
    except RecordError as error:
        yield _refusal(error)
    except OSError as error:
        raise CommandError(f"can't read {path}: {error.strerror}") from error


def _referee(record: Record, level: str | None, seed: int | None) -> Answer:
    try:
        state = replay(record)
    except RecordError as error:
        return _refusal(error)
    answer: Answer = {
        "turn": state.turn,
        "legal": sorted(map(str, rules_of(state).legal_moves(state))),
        "scores": state.scores,
        "winners": state.winners,
    }
    if level:
        if level not in CATALOGUE[state.game].levels:
            return {"error": f"{state.game} has no {level} computer"}
        answer["suggestion"] = None
        if state.turn is not None:
            move = choose_move(view_for(state, state.turn), level, random.Random(seed))
            answer["suggestion"] = str(move)
    return answer


def _refusal(error: RecordError) -> Answer:
    message, half = str(error), MAX_ERROR_LENGTH // 2
    if len(message) > MAX_ERROR_LENGTH:
        message = f"{message[:half]} ... {message[-half:]}"
    return {"error": message}
