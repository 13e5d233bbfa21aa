"""Socket clients that wait in the lobby, and play each match that they are called to."""

import itertools
import json
import threading
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.drills.players import SILENCE_SECONDS, Player


class Entrant(threading.Thread):
    def __init__(self, session, ports, pause):
        super().__init__(daemon=True)
        self.session, self.ports, self.pause = session, ports, pause
        self.is_dismissed = False
        #: By the id of each match that it was called to.
        self.players = {}

    @property
    def points(self):
        """By what it was shown at its tables."""
        ends = [p.state for p in self.players.values() if p.state["phase"] == "finished"]
        return sum(end["seat"] in end["winners"] if end["winners"] else 0.5 for end in ends)

    def run(self):
        for port in itertools.cycle(self.ports):
            if self.is_dismissed:
                return
            with suppress(OSError, WebSocketException):
                self._listen(port)
            time.sleep(0.5)

    def dismiss(self):
        for client in (self, *self.players.values()):
            client.is_dismissed = True

    def _listen(self, port):
        url = f"ws://127.0.0.1:{port}/ws/lobby/?personal"
        cookie = {"Cookie": f"sessionid={self.session}"}
        with connect(url, additional_headers=cookie, proxy=None, close_timeout=1) as socket:
            while not self.is_dismissed:
                message = json.loads(socket.recv(timeout=SILENCE_SECONDS))
                for player in self.players.values():
                    player.is_dismissed |= player.is_done
                if message["type"] == "match":
                    self._go_to(message["url"].split("/")[-2])

    def _go_to(self, match_id):
        if match_id not in self.players:
            player = self.players[match_id] = Player(match_id, self.session, self.ports)
            player.pause = self.pause
            player.start()
