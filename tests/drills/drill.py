"""One drill: matches in play, a failure, a recovery, and every check."""

import time
from contextlib import ExitStack
from signal import SIGKILL
from typing import NamedTuple

from games import timing
from games.services import uptime
from tests.drills.players import SILENCE_SECONDS, Table
from tests.support.programs import wait_until

#: How long a failure lasts, in seconds. A short one is just long enough to count as an outage.
SHORT = uptime.GAP.total_seconds() + 0.5
#: Long enough for whatever hangs to be given up on.
LONG = SILENCE_SECONDS + 3
#: Past a real turn and a real grace period. In the others, those two deadlines are moved up.
REAL = timing.GRACE.total_seconds() + 5


class Failure(NamedTuple):
    victims: list[str]
    signal: int = SIGKILL
    seconds: float = SHORT
    #: Whether the whole site is out. If not, its clocks rightly run on.
    is_total: bool = True


def run_drill(stage, failure):
    with ExitStack() as stack:

        def table(game, *kind, **options):
            opened = Table.open(stage.referee, stage.ports, game, *kind, **options)
            stack.callback(opened.dismiss)
            return opened

        busy = [table("all-fives"), table("duel"), table("duel", "practice")]
        if failure.seconds == REAL:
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
        is_hurried = 0 < failure.seconds < REAL if failure.is_total else takes_sockets
        if is_hurried:
            stage.referee("hurry", [t.id for t in stalled], SHORT)
        stage.stop(failure.victims, failure.signal)
        try:
            time.sleep(failure.seconds)
            if not failure.is_total:
                play_on()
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
