"""Player programs for tests."""

import re
import shlex
import sys

from tests.support.programs import ROOT

MANUAL = (ROOT / "docs/reference/programs.md").read_text(encoding="utf-8")
MANUALS_BOT = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]


def program(source):
    return "exec:" + shlex.join([sys.executable, "-S", "-c", source])


def answering(*lines):
    """It runs these lines for each `state`."""
    head = "import json, os, sys, time\nfor state in map(json.loads, sys.stdin):"
    return program("\n  ".join([head, *lines]))


FIRST_LEGAL = "print(state['legal'][0])"
