"""The web server frees what it is done with at once, with no help from the collector."""

import signal
import sys

from tests.support.programs import wait_until
from tests.support.site import Site

WITHOUT_COLLECTOR = """
import gc, signal
from dominoes_site.cli import main

def count(*_):
    kinds = [type(each).__name__ for each in gc.get_objects()]
    print("held:", sum(map(kinds.count, ["BoundedSocket", "BoundedHttp", "LobbyConsumer"])))

# Frozen objects would not be counted.
gc.freeze = gc.disable
signal.signal(signal.SIGUSR1, count)
main()
"""


class Uncollected(Site):
    def command(self):
        return [sys.executable, "-uc", WITHOUT_COLLECTOR, *super().command()[2:]]

    def held(self):
        asked = self.log.count("held:")
        self.process.send_signal(signal.SIGUSR1)
        wait_until(lambda: self.log.count("held:") > asked and self.log.endswith("\n"), "a count")
        return int(self.log.rpartition("held:")[2].split()[0])


def test_a_closed_socket_leaves_no_cycle_behind():
    with Uncollected() as site:
        with site.socket("/ws/lobby/") as first, site.socket("/ws/lobby/") as second:
            for socket in (first, second):
                socket.next("beat")
            assert site.held() >= 4
        wait_until(lambda: site.held() == 0, "the sockets to be freed")
