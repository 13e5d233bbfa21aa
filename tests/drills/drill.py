"""One drill: matches in play, a failure, a recovery, and every check."""

import time
from contextlib import ExitStack
from enum import Enum, auto
from signal import SIGKILL
from typing import NamedTuple

import pytest

from games import timing
from games.services import uptime
from tests.drills.players import Table
from tests.support.programs import wait_until

HURRIED_SECONDS = uptime.GAP.total_seconds() + 0.5
REAL_SECONDS = timing.GRACE.total_seconds() + 5


class Outage(Enum):
    #: Started again at once.
    BRIEF = auto()
    #: A few seconds, with a turn's deadline and the end of a grace period moved into them.
    HURRIED = auto()
    #: Past a real turn and a real grace period.
    REAL = auto()


class Failure(NamedTuple):
    victims: list[str]
    signal: int = SIGKILL
    #: Whether the whole site is out. If not, its clocks rightly run on.
    is_total: bool = True


def cases(failures, short):
    """Every failure with every outage. CI has those named in `short`, hurried."""
    return [
        pytest.param(
            failure,
            outage,
            id=f"{name}-{outage.name.lower()}",
            marks=[] if outage is Outage.HURRIED else pytest.mark.full_drill,
        )
        for outage in Outage
        for name, failure in failures.items()
        if outage is not Outage.HURRIED or name in short
    ]


def run_drill(stage, failure, outage):
    with ExitStack() as stack:

        def table(game, *kind, **options):
            opened = Table.open(stage.referee, stage.ports, game, *kind, **options)
            stack.callback(opened.dismiss)
            return opened

        busy = [table("all-fives"), table("duel"), table("duel", "practice")]
        if outage is not Outage.HURRIED:
            busy += [table("draw"), table("mexican-train")]
        # At one table a player thinks through the outage; at another a player has walked away.
        thinking, left = stalled = [table("duel", pause=None), table("duel", pause=None)]
        tables = busy + stalled
        wait_until(lambda: all(t.version > 1 for t in busy), "play to begin")
        wait_until(lambda: all(t.version > 0 for t in stalled), "the deals")
        stayer, leaver = left.players
        leaver.is_away = True
        wait_until(lambda: not stayer.state["players"][1]["present"], "the player to leave")

        def play_on():
            stalled_ids = [t.id for t in stalled]
            wait_until(lambda: not stage.referee("overdue", stalled_ids), "the clock to decide")
            leaver.is_away = False
            for each in tables:
                each.set_pause(0)

        takes_sockets = any(stage.processes.get(name) in stage.web for name in failure.victims)
        hurried = outage is Outage.HURRIED if failure.is_total else takes_sockets
        if hurried:
            stage.referee("hurry", [t.id for t in stalled], HURRIED_SECONDS)
        stage.stop(failure.victims, failure.signal)
        try:
            time.sleep(HURRIED_SECONDS if hurried else 0)
            if not failure.is_total:
                play_on()
            time.sleep(REAL_SECONDS if outage is Outage.REAL else 0)
        finally:
            stage.start(failure.victims)
        play_on()

        wait_until(lambda: all(t.is_done for t in tables), "every match to finish", seconds=180)
        players = [player for each in tables for player in each.players]
        wait_until(lambda: all(player.socket for player in players), "every client to be back")
        _check_pushes(thinking)
        for each in tables:
            each.audit()
    assert stage.referee("drift") == []
    stage.check_logs()


def _check_pushes(table):
    """A phrase is never made up for, so hearing one shows that pushes cross processes again."""
    speaker, listener = table.players

    def is_heard():
        speaker.send("say", phrase="good-game")
        time.sleep(0.2)
        return listener.phrases_heard

    wait_until(is_heard, "a phrase to get through")
