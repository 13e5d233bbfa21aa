"""Firefox and WebKit as Debian ships them, which Playwright can't drive.

Each is spoken to in its own WebDriver dialect, for just three things: open, evaluate and click.
"""

import itertools
import json
import os
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from tests.support.programs import Server, require_program


def _click_at(x, y):
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y)},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class Firefox(Server):
    #: Automation turns this off, and with it the delay that the smoke test is there to meet.
    PREFERENCES = 'user_pref("network.websocket.delay-failed-reconnects", true);'

    def __init__(self):
        self.program = require_program("firefox-esr", "firefox")
        super().__init__()
        (self.folder / "user.js").write_text(self.PREFERENCES)
        self.numbers = itertools.count()

    def command(self):
        profile = ["--profile", self.folder]
        return [self.program, "--headless", *profile, f"--remote-debugging-port={self.port}"]

    def environment(self):
        return os.environ | {"HOME": str(self.folder)}

    def is_ready(self):
        return "WebDriver BiDi listening" in self.log

    @contextmanager
    def session(self):
        with self, connect(f"ws://127.0.0.1:{self.port}/session", proxy=None) as self.socket:
            self._call("session.new", capabilities={})
            self.tab = self._call("browsingContext.create", type="tab")["context"]
            yield self

    def open(self, url):
        self._call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self._call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.tab},
            awaitPromise=False,
        )
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        self._call("input.performActions", context=self.tab, actions=_click_at(x, y))

    def _call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(timeout=60))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit(Server):
    def __init__(self):
        self.programs = require_program("xvfb-run"), require_program("WebKitWebDriver")
        super().__init__()

    def command(self):
        xvfb, driver = self.programs
        return [xvfb, "--auto-servernum", driver, f"--port={self.port}"]

    def environment(self):
        return os.environ | {"HOME": str(self.folder)}

    @contextmanager
    def session(self):
        with self, httpx.Client(timeout=60, trust_env=False) as self.http:
            self.url = f"http://127.0.0.1:{self.port}/session"
            self.url += "/" + self._call("", capabilities={})["sessionId"]
            yield self

    def open(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"return ({expression})", args=[])

    def click(self, x, y):
        self._call("/actions", actions=_click_at(x, y))

    def _call(self, path, **body):
        answer = self.http.post(self.url + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]
