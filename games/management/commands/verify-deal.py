# ruff: noqa: N999  (Django names a command after its file.)
import json
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.fair_deal import DamagedFileError, Evidence, check
from games.engine.records import as_meant

FAILED, DAMAGED, UNCHECKED = 1, 2, 3
MAX_MEBIBYTES = 1

CAUSES = {
    "commitments": "the proof's commitments are not the ones sent before the deal",
    "seeds": "the proof does not give one well-formed seed for each seat",
    "computer-seed": "a computer's seed is not empty, so the server had a hand in the shuffle",
    "opening": "an opened tile does not match its commitment",
    "duplicate": "a tile is opened twice",
    "order": "a tile did not reach the seat, or at the moment, that the shuffle says",
    "seed-unused": "this player's seed was not used: it came late, or another device's came first",
}


class Command(BaseCommand):
    help = "Check a downloaded deal proof, offline."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the proof downloaded from the table; - is standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        evidence = _read(file)
        verdict = check(evidence)
        deal = f"round {evidence.round} of match {evidence.match!r}"
        if verdict.status == "verified":
            self.stdout.write(f"Deal verified: {deal}, {len(evidence.openings)} tiles opened.")
            return
        failed = verdict.status == "failed"
        headline = "Check FAILED" if failed else "Could not check"
        self.stdout.write(f"{headline}: in {deal}, {CAUSES[verdict.cause]}.")
        sys.exit(FAILED if failed else UNCHECKED)


def _read(file: str) -> Evidence:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else open(file, "rb") as stream:
            content = stream.read(MAX_MEBIBYTES * 2**20 + 1)
        if len(content) > MAX_MEBIBYTES * 2**20:
            raise DamagedFileError(f"it is over the limit of {MAX_MEBIBYTES} MiB")
        if not content.strip():
            raise DamagedFileError("it is empty")
        # Given bytes, `json` detects a byte-order mark, and UTF-16.
        return Evidence.from_json(json.loads(content, parse_float=lambda n: as_meant(float(n))))
    except OSError as error:
        cause = f"it can't be read ({error.strerror})"
    except DamagedFileError as error:
        cause = str(error)
    except json.JSONDecodeError as error:
        cause = f"it is not whole JSON ({error.msg}: line {error.lineno}, column {error.colno})"
    except (ValueError, RecursionError):
        cause = "it is not JSON text"
    raise CommandError(f"{file} is not a deal proof: {cause}.", returncode=DAMAGED)
