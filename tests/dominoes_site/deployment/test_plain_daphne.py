"""`daphne dominoes_site.asgi:application`, with no flag, is as careful as `dominoes serve`."""

import pytest
from websockets.exceptions import ConnectionClosed

from dominoes_site.web.overrides import LARGEST_BODY_BYTES
from games.realtime.limits import LARGEST_FRAME_BYTES
from tests.dominoes_site.deployment.commands import dominoes, succeeded
from tests.dominoes_site.deployment.links import SECRET, visit_every_link
from tests.support.programs import wait_until
from tests.support.site import Daphne


@pytest.fixture(scope="module")
def daphne():
    server = Daphne()
    succeeded(dominoes("migrate", **server.environment()))
    with server:
        yield server


def test_its_access_log_holds_no_secret_link(daphne):
    with daphne.browser() as browser:
        visit_every_link(browser)
    wait_until(lambda: '"GET /lobby/" 200' in daphne.log, "the log")
    assert SECRET not in daphne.log


def test_a_body_has_a_limit(daphne):
    with daphne.browser() as browser:
        assert browser.post("/nowhere/", content=b"x" * LARGEST_BODY_BYTES).status_code == 404
        assert browser.post("/", content=b"x" * (LARGEST_BODY_BYTES + 1)).status_code == 413


def test_a_frame_has_a_limit(daphne):
    with daphne.socket("/ws/lobby/") as lobby:
        lobby.connection.send(" " * (LARGEST_FRAME_BYTES + 1))
        with pytest.raises(ConnectionClosed) as closed:
            lobby.next("never")
    assert closed.value.rcvd.code == 1009
