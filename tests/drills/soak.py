"""Many matches of every game, played while processes and services fail at random."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from signal import SIGKILL, SIGSTOP, SIGTERM

from games.engine import GAMES
from tests.drills.players import Table
from tests.support.programs import wait_until

#: Mostly Duels, since a match has more to go wrong at its start and its end than between them.
MIX = [
    *[("duel", "public")] * 100,
    ("duel", "practice"),
    # These have no clock.
    *((game, "private") for game in GAMES),
    *((game, "public") for game in GAMES if game != "duel"),
]
TABLES_AT_ONCE = 30
#: A match that shows no change for this long is stuck. The longest outage is well short of it.
STUCK_SECONDS = 150
CALM_SECONDS = (5, 90)
#: The last is past a turn and a grace period.
OUTAGE_SECONDS = (0, 0, 1, 3, 8, 20, 35)
SIGNALS = {SIGKILL: "killed", SIGSTOP: "frozen", SIGTERM: "restarted"}


class Soak:
    def __init__(self, stage, seed, calm=CALM_SECONDS, outages=OUTAGE_SECONDS):
        stage.add_proxy()
        self.stage, self.seed, self.calm, self.outages = stage, seed, calm, outages
        self.played, self.failures, self.faults = Counter(), Counter(), []
        self.played_with_no_clock = self.proxy_cuts = 0
        #: The version at which each audited match ended.
        self.versions = {}
        #: Each open table, with its version and since when it has stood there.
        self._tables = {}
        #: Held while PostgreSQL is out, since the referee can't do without it, or the proxy.
        self._books = threading.Lock()
        self._rng = random.Random(seed)
        self._is_over = threading.Event()

    def run(self, matches, seconds):
        """Start no match after `seconds`, and see out those in play."""
        with ThreadPoolExecutor() as threads:
            breaking = threads.submit(self._keep_breaking)
            try:
                self._play(matches, time.monotonic() + seconds, breaking)
            finally:
                self._is_over.set()
                for table in self._tables:
                    table.dismiss()
                breaking.result()
        kept = self.stage.referee("versions")
        lost = [key for key, version in self.versions.items() if kept.get(key) != version]
        self.faults += [f"{key}: it changed after its end" for key in lost]
        self.faults += [f"a rating drifted: {drift}" for drift in self.stage.referee("drift")]

    def _keep_breaking(self):
        stage, rng = self.stage, random.Random(self.seed)
        everything = [*stage.processes, *stage.services]
        web = [name for name, server in stage.processes.items() if server in stage.web]
        # The web processes and the services hold the most, so they fail the most.
        targets = [*([name] for name in everything + web + [*stage.services]), web, everything]
        while not self._is_over.wait(rng.uniform(*self.calm)):
            victims, signal = rng.choice(targets), rng.choice(list(SIGNALS))
            outage = rng.choice(self.outages)
            print(f"{_clock()} {', '.join(victims)}: {SIGNALS[signal]}, {outage} s", flush=True)
            with self._books if {"postgresql", "proxy"} & {*victims} else nullcontext():
                if "proxy" in victims:
                    self._let_everyone_arrive()
                stage.stop(victims, signal)
                time.sleep(outage)
                stage.start(victims)
            self.failures[SIGNALS[signal]] += 1
            self.proxy_cuts += "proxy" in victims

    def _let_everyone_arrive(self):
        """A real player has a socket in the lobby, by which the site knows them to be cut off."""
        players = [player for table in self._tables for player in table.players]
        wait_until(lambda: all(player.socket for player in players), "every player to arrive")

    def _play(self, matches, deadline, breaking):
        planned = []
        while not breaking.done():
            with self._books:
                for table in list(self._tables):
                    self._tend(table)
                is_open = time.monotonic() < deadline
                while is_open and matches and len(self._tables) < TABLES_AT_ONCE:
                    # The other games come early in each lot, so that a short soak has them all.
                    planned = planned or MIX.copy()
                    game, kind = planned.pop()
                    table = self._seat(*self.stage.referee("start", game, kind))
                    plays_twice = kind == "public" and matches > 1 and self._rng.random() < 0.5
                    for player in table.players:
                        player.wants_rematch = plays_twice
                    matches -= 1 + plays_twice
            if not self._tables:
                return
            time.sleep(0.1)

    def _tend(self, table):
        version, since = self._tables[table]
        first = table.players[0]
        offers = first.state.get("rematch") if first.wants_rematch else None
        is_stuck = time.monotonic() - since > STUCK_SECONDS
        if table.version != version:
            self._tables[table] = (table.version, time.monotonic())
        elif is_stuck or (table.is_done and (not offers or offers["url"])):
            if offers and offers["url"]:
                sessions = [player.session for player in table.players]
                self._seat(offers["url"].split("/")[-2], sessions, after=table)
            self._close(table, is_stuck)

    def _seat(self, match_id, sessions, after=None):
        """At random, so that some matches have all their sockets in one process, and some don't."""
        ports = self.stage.ports
        homes = [self._rng.sample(ports, len(ports)) for _ in sessions]
        table = Table(self.stage.referee, homes, match_id, sessions, pause=0, after=after)
        self._tables[table] = (None, time.monotonic())
        return table

    def _close(self, table, is_stuck):
        table.dismiss()
        del self._tables[table]
        try:
            assert not is_stuck, f"it is stuck at version {table.version}"
            table.audit()
        except AssertionError as fault:
            self.faults.append(f"{table.id}: {fault}")
            print(f"{_clock()} FAULT {self.faults[-1]}", flush=True)
            for name, server in self.stage.processes.items():
                for line in server.log.splitlines():
                    if table.id in line:
                        print(f"  {name}: {line}", flush=True)
        else:
            last = table.players[0].state
            self.played[last["game"]] += 1
            self.played_with_no_clock += not last["clocked"]
            self.versions[table.id] = table.version
            if self.played.total() % 500 == 0:
                print(f"{_clock()} {self.played.total()} matches", flush=True)


def _clock():
    return time.strftime("%H:%M:%S")
