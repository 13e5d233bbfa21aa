"""A real `dominoes serve`, and sockets to it."""

import json
import os
import sys
import time
from contextlib import contextmanager

import httpx
from django.conf import settings
from django.test import Client
from websockets.sync.client import connect

from accounts.guests import SESSION_KEY
from tests.support.programs import ROOT, Server, is_listening


def site_environment(**variables):
    """For a process that runs this checkout on the real settings."""
    inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_ALLOW_ASYNC_UNSAFE"}
    own = {"DJANGO_SETTINGS_MODULE": "dominoes_site.settings", "PYTHONPATH": ROOT}
    return inherited | own | variables


class Site(Server):
    def __init__(self, *arguments, **variables):
        super().__init__()
        self.arguments, self.variables = arguments, variables
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self):
        return [sys.executable, ROOT / "manage.py", "serve", f"--port={self.port}", *self.arguments]

    def environment(self):
        return site_environment(**{"DOMINOES_HOME": self.folder} | self.variables)

    def is_ready(self):
        return "Dominoes is running" in self.log_since_launch

    @contextmanager
    def browser(self):
        """A visitor whose forms carry the CSRF token."""

        def add_token(request):
            request.headers["X-CSRFToken"] = browser.cookies.get("csrftoken", "")

        options = {"trust_env": False, "timeout": 30, "event_hooks": {"request": [add_token]}}
        with httpx.Client(base_url=self.url, **options) as browser:
            browser.get("/")
            yield browser

    def socket(self, path, player=None, session=None, language=None, token=None, **options):
        """A socket as `player`, or under a session key, or with a token, or as a visitor."""
        session = session or (player and session_of(player))
        headers = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}"} if session else {}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if language:
            headers["Accept-Language"] = language
        options = {"origin": self.url, "proxy": None, "max_queue": None} | options
        url = self.url.replace("http", "ws") + path
        return Socket(connect(url, additional_headers=headers, **options))

    def table(self, match, player=None, **options):
        return self.socket(f"/ws/matches/{match.id}/", player, **options)


class Daphne(Site):
    def command(self):
        daphne = [sys.executable, "-u", "-m", "daphne", "-p", str(self.port)]
        return [*daphne, "dominoes_site.asgi:application"]

    def is_ready(self):
        return is_listening(self.port)


def session_of(player):
    """The key of a new session for an account or a guest."""
    client = Client()
    if player.is_guest:
        session = client.session
        session[SESSION_KEY] = player.pk
        session.save()
    else:
        client.force_login(player)
    return client.session.session_key


class Socket:
    def __init__(self, opening):
        self.connection = opening.__enter__()
        self.frames = []
        self.state = None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.connection.close()

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def move(self, move=None):
        """Send a move, or else the first legal one, at the version last seen."""
        self.send("move", version=self.state["version"], move=move or self.state["legal"][0])

    def next(self, type, where=lambda message: True, seconds=30):
        """Skip to the next message of this type that `where` accepts."""
        deadline = time.monotonic() + seconds
        while True:
            self.frames.append(self.connection.recv(timeout=max(0, deadline - time.monotonic())))
            message = json.loads(self.frames[-1])
            if message["type"] == "state":
                self.state = message
            if message["type"] == type and where(message):
                return message

    def until(self, where, seconds=30):
        """The latest state if `where` accepts it, or else the next that it does."""
        if self.state and where(self.state):
            return self.state
        return self.next("state", where, seconds)
