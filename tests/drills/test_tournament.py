"""A tournament of 64 on several processes, each of which is killed in its turn."""

import time
from collections import Counter
from contextlib import ExitStack, suppress
from signal import SIGKILL

import httpx
import pytest

from tests.drills.drill import SHORT
from tests.drills.entrants import Entrant
from tests.drills.stages import Celery, several_processes
from tests.support.programs import wait_until

pytestmark = pytest.mark.timeout(1200)

PLAYERS = 64
SECONDS_A_MOVE = 0.6
#: Both work the tournaments' queue.
WORKERS = ["beat 2", "chores"]
#: For each round, what is killed while its players are being seated, and then while they play.
VICTIMS = [
    (WORKERS, ["web 1"]),
    (["web 2"], ["clocks", "computers"]),
    (["postgresql"], ["beat 1", "beat 2"]),
    (["redis"], WORKERS),
    (["web 1", "web 2"], ["postgresql"]),
]


def post(stage, session, path, **fields):
    with stage.web[0].browser() as browser:
        browser.cookies.set("sessionid", session)
        response = browser.post(path, data=fields)
    assert response.status_code == 302
    return response.headers["Location"]


def kill(stage, victims):
    stage.stop(victims, SIGKILL)
    time.sleep(SHORT)
    stage.start(victims)


def test_each_round_is_paired_once_and_each_result_counted_once():
    with several_processes() as stage, ExitStack() as stack:
        stage.add_process("chores", Celery, "worker", "-Q", "chores")
        stage.start(["chores"])
        (organiser,) = stage.referee("accounts", 1).values()
        form = {"name": "Drill", "game": "duel", "rounds": len(VICTIMS), "clock": 30}
        url = post(stage, organiser, "/tournaments/new/", **form)
        entrants = {}
        for at, (name, session) in enumerate(stage.referee("accounts", PLAYERS).items()):
            post(stage, session, f"{url}join/")
            ports = stage.ports[::-1] if at % 2 else stage.ports
            entrants[name] = Entrant(session, ports, SECONDS_A_MOVE)
            entrants[name].start()
            stack.callback(entrants[name].dismiss)

        seen = []

        def is_decided(number):
            time.sleep(1)
            with suppress(httpx.TransportError):
                answer = httpx.get(f"{stage.web[0].url}/api/v1{url}", trust_env=False, timeout=30)
                seen.append(answer.raise_for_status().json())
                rounds = seen[-1]["rounds"]
                return len(rounds) >= number and all(one["points"] for one in rounds[number - 1])

        for number, (while_seating, while_playing) in enumerate(VICTIMS, 1):
            earlier = len(stage.referee("arranged_endings"))
            post(stage, organiser, f"{url}start/", round=number)
            wait_until(lambda n=earlier: len(stage.referee("arranged_endings")) > n, "a table")
            kill(stage, while_seating)
            wait_until(
                lambda n=number: all(
                    sum(p.state["version"] > 0 for p in list(e.players.values())) >= n
                    for e in entrants.values()
                ),
                "every deal",
                seconds=180,
            )
            kill(stage, while_playing)
            wait_until(lambda n=number: is_decided(n), f"round {number}", seconds=300)

        players = [player for one in entrants.values() for player in one.players.values()]
        wait_until(lambda: all(player.is_done for player in players), "everyone to see the end")
        audit(stage, seen, entrants)
        stage.check_logs()


def audit(stage, seen, entrants):
    final = seen[-1]
    assert (final["status"], len(final["rounds"])) == ("finished", len(VICTIMS))
    for answer in seen:
        for then, now in zip(answer["rounds"], final["rounds"], strict=False):
            assert [one["sides"] for one in then] == [one["sides"] for one in now], "paired again"
    for pairings in final["rounds"]:
        assert sorted(name for one in pairings for (name,) in one["sides"]) == sorted(entrants)
    pairings = [pairing for pairings in final["rounds"] for pairing in pairings]
    assert len({frozenset(one["side_ids"]) for one in pairings}) == len(pairings), "two met twice"

    endings = stage.referee("arranged_endings")
    print(Counter(endings.values()))
    assert {endings.pop(one["match"]) for one in pairings} <= {"went-out", "blocked"}
    assert set(endings.values()) <= {"outage"}, "a pairing had a match too many"
    points = {line["names"][0]: line["points"] for line in final["standings"]}
    assert points == {name: entrant.points for name, entrant in entrants.items()}
    assert sum(points.values()) == len(pairings)
    assert stage.referee("drift") == []
