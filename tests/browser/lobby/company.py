"""The other people at a table. A page costs far more than a socket, so few of them have one."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from django.db.models import F
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from games.models import Match
from tests.browser.table_page import PHONE
from tests.support.matches import reload

A_MATCH = re.compile(r"/matches/\w+/$")
ON_A_PHONE = PHONE | {"reduced_motion": "reduce"}
#: Longer than any test waits between two moves.
PATIENCE_SECONDS = 300


def match_on(page):
    """The match that the page is taken to, whose computers are told to hurry."""
    expect(page).to_have_url(A_MATCH)
    matches = Match.objects.filter(pk=page.url.split("/")[-2])
    matches.update(pace="fast", revision=F("revision") + 1)
    return reload(matches.get())


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


@contextmanager
def playing_along(site, match, players):
    """While this lasts, those players are at the table, ready for each deal and quick to move."""
    sockets = [site.table(match, player) for player in players]
    with ThreadPoolExecutor(len(sockets)) as pool:
        plays = [pool.submit(_play, socket) for socket in sockets]
        try:
            yield
        finally:
            for socket in sockets:
                socket.connection.close()
    for play in plays:
        play.result()


def _play(socket):
    answered = None
    with suppress(ConnectionClosed):
        while True:
            state = socket.next("state", seconds=PATIENCE_SECONDS)
            if state["version"] == answered:
                continue
            answered = state["version"]
            if state["phase"] == "waiting":
                socket.send("ready", round=state["round"])
            elif state["legal"]:
                socket.move()
