"""Real sockets that are cut while the site stays up. Turns last four seconds here."""

import pytest

from games.models import Connection
from tests.dominoes_site.deployment.test_proxy import Nginx
from tests.support.line import Line
from tests.support.matches import new_match, reload, user_at
from tests.support.programs import wait_until
from tests.support.site import session_of

pytestmark = pytest.mark.both_databases


def dealt(open_socket):
    match = new_match(turn_seconds=4)
    sockets = [open_socket(match, user_at(match, seat)) for seat in (0, 1)]
    for socket in sockets:
        socket.send("ready")
    for socket in sockets:
        socket.until(lambda state: state["phase"] == "playing")
    return match, sockets


def assert_nothing_was_lost(site, match):
    wait_until(lambda: not Connection.objects.filter(match=match).exists(), "the sockets to drop")
    assert reload(match).interrupted
    with site.table(match, user_at(match, 0)) as back:
        state = back.next("state")
    assert (state["phase"], state["events"], state["remaining_ms"]) == ("playing", [], 4000)


@pytest.mark.parametrize("cut", [Line.reset, Line.swallow])
def test_a_line_that_fails_for_both_costs_no_turn(site, cut):
    with Line(site.port) as line:
        match, _ = dealt(lambda match, player: site.table(match, player, sock=line.connect()))
        cut(line)
        assert_nothing_was_lost(site, match)


def test_stopping_nginx_costs_no_turn(site):
    def through_nginx(match, player):
        origin, cookie = f"http://localhost:{nginx.port}", f"sessionid={session_of(player)}"
        return nginx.socket(f"/ws/matches/{match.id}/", "127.0.0.2", origin, Cookie=cookie)

    with Nginx(site) as nginx:
        match, _ = dealt(through_nginx)
    assert_nothing_was_lost(site, match)


def test_browsers_that_gave_up_on_a_silent_line_did_not_leave(site):
    match, sockets = dealt(site.table)
    for socket in sockets:
        socket.connection.close(4408)
    assert_nothing_was_lost(site, match)


def test_a_line_that_fails_for_one_stops_no_clock(site):
    with Line(site.port) as line:
        ways = iter([{"sock": line.connect()}, {}])
        match, (_, other) = dealt(lambda match, player: site.table(match, player, **next(ways)))
        line.swallow()
        with other:
            state = other.until(lambda state: state["events"])
            assert state["events"][0]["move"] == "timeout"
    assert not reload(match).interrupted
