"""Socket clients that play, come back by themselves, and remember all that they were shown."""

import itertools
import json
import random
import threading
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

#: As in the browser: the server beats every two seconds, so this much silence is a dead line.
SILENCE_SECONDS = 7
LEISURELY = 0.3


class Player(threading.Thread):
    def __init__(self, match_id, seat, session, ports):
        super().__init__(daemon=True)
        self.match_id, self.seat, self.session = match_id, seat, session
        first = seat % len(ports)
        self.ports = itertools.cycle(ports[first:] + ports[:first])
        #: Seconds to think over a move. None thinks for ever.
        self.pause = LEISURELY
        self.is_away = self.is_dismissed = False
        self.socket = None
        self.states = []
        self.phrases_heard = 0
        #: The move sent at each version.
        self.sent = {}

    @property
    def state(self):
        return self.states[-1] if self.states else {"phase": None, "version": -1}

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

    def _visit(self, port):
        url = f"ws://127.0.0.1:{port}/ws/matches/{self.match_id}/"
        cookie = {"Cookie": f"sessionid={self.session}"}
        with connect(url, additional_headers=cookie, proxy=None, close_timeout=1) as socket:
            heard_at, asked_at = time.monotonic(), None
            while not (self.is_away or self.is_dismissed):
                if time.monotonic() - heard_at > SILENCE_SECONDS:
                    return
                with suppress(TimeoutError):
                    message = json.loads(socket.recv(timeout=0.1))
                    heard_at = time.monotonic()
                    self.phrases_heard += message["type"] == "said"
                    if message["type"] == "state":
                        self._see(message, socket)
                        asked_at = heard_at if message["legal"] else None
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


class Table:
    """A match and its players. Neighbouring seats begin on different web processes."""

    def __init__(self, referee, ports, game, kind="public", pause=LEISURELY):
        self.referee = referee
        self.id, sessions = referee("start", game, kind)
        self.players = [Player(self.id, seat, key, ports) for seat, key in enumerate(sessions)]
        self.set_pause(pause)
        for player in self.players:
            player.start()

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
        """Hold the finished match, as stored, against what its players sent and were shown."""
        stored = self.referee("stored", self.id)
        moves = stored["moves"]
        assert stored["phase"] == "finished", stored["reason"]
        assert stored["reason"] in ("went-out", "blocked", "score")
        assert "timeout" not in [move["text"] for move in moves]

        for player in self.players:
            versions = [state["version"] for state in player.states]
            assert versions == sorted(versions), "a position was taken back"
            for state in player.states:
                shown = [(event["seat"], event["move"]) for event in state["events"]]
                kept = [
                    (move["seat"], move["text"])
                    for move in moves
                    if move["round"] == state["table"]["round"]
                    and move["version"] <= state["version"]
                ]
                assert shown == kept, "an acknowledged move was lost"
            own = {m["version"] - 1: m["text"] for m in moves if m["seat"] == player.seat}
            assert own == player.sent, "the moves stored are not those sent, once each"
            assert player.state["winners"] == stored["winners"]

        assert stored["replays_to_position"]
        assert stored["replayed_winners"] == stored["winners"]
        winners = [seat for seat, outcome in enumerate(stored["outcomes"]) if outcome == "win"]
        assert winners == stored["winners"]
        assert stored["rating_changes"] == (2 if stored["rated"] else 0)
