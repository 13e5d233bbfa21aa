"""Databases hold positions in this form, so these samples must load for ever. Never edit one."""

import json
from pathlib import Path

import pytest

from games.engine import Record, replay
from games.engine.storage import load_state
from tests.support.playouts import RULE_CASES

STORED = json.loads(Path(__file__).with_name("stored-positions.json").read_text())


@pytest.mark.parametrize("name", STORED)
def test_a_stored_position_still_loads(name):
    assert load_state(STORED[name]) == replay(Record.from_json(RULE_CASES[name]["record"]))
