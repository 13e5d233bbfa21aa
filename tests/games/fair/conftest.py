import json
import random
import subprocess
from pathlib import Path

import pytest

from games.models import Kind
from tests.support.matches import play_randomly
from tests.support.programs import require_program
from tests.support.scene import Scene


@pytest.fixture(scope="module")
def javascript():
    """Calls a function of the browser's checker."""
    command = [require_program("node"), Path(__file__).with_name("check-in-node.js")]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:

        def call(*name_and_arguments):
            print(json.dumps(name_and_arguments), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield call


@pytest.fixture
def played_round(db):
    """Plays the first round of a match against computers, where seat 0 draws if it can."""

    def play(game):
        while True:
            scene = Scene(game, kind=Kind.PRACTICE)
            scene.ready(0, seed="5eed" * 8)
            match = play_randomly(
                scene.match, random.Random(0), until=lambda match: match.phase == "waiting"
            )
            drew = any(event.drew and event.seat == 0 for event in match.state.events)
            is_telling = drew or not match.rules.has_drawing
            if is_telling and match.state.round_result.ending != "target":
                return match

    return play
