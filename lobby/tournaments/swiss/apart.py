"""Pairing in a child process, since a large field would keep the GIL from sockets and clocks."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from lobby.tournaments.swiss.contenders import Contender, Lineup

PATIENCE_SECONDS = 60


def pair_apart(field: Sequence[Contender]) -> Lineup:
    answer = subprocess.run(
        [sys.executable, "-m", f"{__package__}.matching"],
        # `-m` looks there first, so the child runs this very copy of the site.
        cwd=Path(__file__).parents[3],
        input=json.dumps(field).encode(),
        stdout=subprocess.PIPE,
        timeout=PATIENCE_SECONDS,
        check=True,
    )
    lineup: Lineup = json.loads(answer.stdout)
    return lineup
