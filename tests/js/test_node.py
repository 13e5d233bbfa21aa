"""Runs the `*.test.js` files beside this one in Node's own test runner."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from games.engine import GAMES
from tests.js.positions import TABLES, matches, sample
from tests.support.programs import require_program

HERE = Path(__file__).parent
#: These are given positions that the engine made.
FED = {"layout.test.js", "tables.test.js"}
RULES = [
    *GAMES.values(),
    GAMES["partners"].with_options({"hand": 10}),
    GAMES["mexican-train"].with_options({"seats": 8, "set": "double-nine"}),
]


def run_node(*files, **variables):
    command = [require_program("node", "nodejs"), "--test", *files]
    run = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_layout(rules, tmp_path):
    require_program("node", "nodejs")
    positions = tmp_path / "positions.json"
    positions.write_text(json.dumps(sample(rules, 1000)))
    run_node(HERE / "layout.test.js", POSITIONS=str(positions), HIGHEST=str(rules.highest_half))


def test_tables(tmp_path):
    played = tmp_path / "matches.json"
    played.write_text(json.dumps({name: matches(*table) for name, table in TABLES.items()}))
    run_node(HERE / "tables.test.js", MATCHES=str(played))


@pytest.mark.parametrize("name", sorted({path.name for path in HERE.glob("*.test.js")} - FED))
def test_module(name):
    run_node(HERE / name)
