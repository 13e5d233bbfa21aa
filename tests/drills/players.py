"""Socket clients that play, come back by themselves, and remember all that they were shown."""

import itertools
import json
import random
import re
import threading
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.drills.auditing import audit

#: As in the browser: the server beats every two seconds, so this much silence is a dead line.
SILENCE_SECONDS = 7
GAVE_UP = 4408
LEISURELY = 0.3
TILE = re.compile(r'[":](\d+-\d+)["@]')


class Player(threading.Thread):
    def __init__(self, match_id, session, ports):
        super().__init__(daemon=True)
        self.match_id, self.session, self.ports = match_id, session, itertools.cycle(ports)
        #: Seconds to think over a move. None thinks for ever.
        self.pause = LEISURELY
        self.is_away = self.is_dismissed = self.wants_rematch = False
        self.socket = None
        #: The same person at the rematch, who takes over the socket once this one is dismissed.
        self.heir = None
        self.states = []
        self.phrases_heard = 0
        #: The move sent at each version.
        self.sent = {}
        #: The tiles that frames of any type named at each version.
        self.named = {}

    @property
    def state(self):
        return self.states[-1] if self.states else {"phase": None, "version": -1}

    @property
    def seat(self):
        return self.state["seat"]

    @property
    def is_done(self):
        return self.state["phase"] in ("finished", "aborted")

    def send(self, type, **fields):
        if socket := self.socket:
            with suppress(OSError, WebSocketException):
                socket.send(json.dumps({"type": type, **fields}))

    def run(self):
        while not self.is_dismissed:
            if not self.is_away:
                with suppress(OSError, WebSocketException):
                    self._visit(next(self.ports))
                self.socket = None
            time.sleep(0.25)
        if self.heir:
            self.heir.socket = None
            self.heir.run()

    def _visit(self, port):
        url = f"ws://127.0.0.1:{port}/ws/matches/{self.match_id}/"
        cookie = {"Cookie": f"sessionid={self.session}"}
        patience = {"open_timeout": SILENCE_SECONDS, "close_timeout": 1}
        with connect(url, additional_headers=cookie, proxy=None, **patience) as socket:
            self._play(socket)
            if self.heir:
                socket.send(json.dumps({"type": "switch", "match": self.heir.match_id}))
                self.heir._play(socket)

    def _play(self, socket):
        heard_at, asked_at = time.monotonic(), None
        while not (self.is_away or self.is_dismissed):
            if time.monotonic() - heard_at > SILENCE_SECONDS:
                socket.close(GAVE_UP)
                return
            with suppress(TimeoutError):
                message = json.loads(frame := socket.recv(timeout=0.1))
                heard_at = time.monotonic()
                if message.get("id", self.match_id) != self.match_id:
                    assert self.socket is not socket, "the last match was shown after the next"
                    continue
                self.phrases_heard += message["type"] == "said"
                if message["type"] == "state":
                    self._see(message, socket)
                    asked_at = heard_at if message["legal"] else None
                self.named.setdefault(self.state["version"], set()).update(TILE.findall(frame))
            is_thinking = self.pause is None or asked_at is None
            if not is_thinking and time.monotonic() - asked_at >= self.pause:
                version, asked_at = self.state["version"], None
                move = self.sent.setdefault(version, random.choice(self.state["legal"]))
                self.send("move", version=version, move=move)

    def _see(self, state, socket):
        self.states.append(state)
        if self.socket is not socket:
            self.socket = socket
            if state["kind"] == "practice":
                self.send("pace", pace="fast")
            # A client that missed the answer repeats its last move, which must not count twice.
            for version in sorted(self.sent)[-1:]:
                self.send("move", version=version, move=self.sent[version])
        if state["phase"] == "waiting" and not state["players"][self.seat]["ready"]:
            self.send("ready", round=state["round"])
        offers = state["rematch"] if self.wants_rematch else None
        if offers and not offers["url"] and self.seat not in offers["want"]:
            self.send("rematch", want=True)


class Table:
    """A match and its players, who each try the ports of their `homes` in turn."""

    def __init__(self, referee, homes, match_id, sessions, pause, after=None):
        """The players of a table that comes `after` another keep their sockets."""
        self.referee, self.id = referee, match_id
        self.players = [Player(match_id, *each) for each in zip(sessions, homes, strict=True)]
        self.set_pause(pause)
        for seat, player in enumerate(self.players):
            if after:
                after.players[seat].heir = player
            else:
                player.start()

    @classmethod
    def open(cls, referee, ports, game, kind="public", pause=LEISURELY):
        """Neighbouring seats begin on different web processes."""
        match_id, sessions = referee("start", game, kind)
        homes = [ports[::-1] if seat % 2 else ports for seat in range(len(sessions))]
        return cls(referee, homes, match_id, sessions, pause)

    def set_pause(self, seconds):
        for player in self.players:
            player.pause = seconds

    @property
    def version(self):
        return min(player.state["version"] for player in self.players)

    @property
    def is_done(self):
        return all(player.is_done for player in self.players)

    def dismiss(self):
        for player in self.players:
            player.is_dismissed = True

    def audit(self):
        audit(self.referee("stored", self.id), self.players)
