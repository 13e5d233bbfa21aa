"""The measurements of `idle`."""

import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.programs import ROOT, start_together, wait_until
from tests.support.site import Site

MOST_PERCENT, MOST_MB = 2, 200
#: After this long the search has ended, and the lobby has stopped looking at a table that was left.
SETTLE_SECONDS = 95
WAITING_MATCHES = 5


class Checkout(Site):
    def __init__(self, tree):
        super().__init__(PYTHONPATH=tree)
        self.tree = tree

    def command(self):
        return [sys.executable, self.tree / "manage.py", "serve", f"--port={self.port}"]

    @property
    def processes(self):
        server = psutil.Process(self.process.pid)
        return [server, *server.children(recursive=True)]

    def cpu_seconds(self):
        """With that of children which have ended."""
        return sum(sum(process.cpu_times()[:4]) for process in self.processes)

    def megabytes(self):
        return sum(process.memory_info().rss for process in self.processes) / 1e6

    def wait_for_warm_up(self):
        def has_been_alone():
            time.sleep(3)
            return len(self.processes) == 1

        for _ in range(2):
            wait_until(has_been_alone, "the search to be compiled", seconds=600)

    def socket_of(self, browser, path):
        return self.socket(path, session=browser.cookies["sessionid"])


def practise(site, browser):
    """A match against the expert, with a hint at every turn. Gives the wait for the first."""
    path = browser.post("/play/draw/", data={"level": "expert", "length": "quick"}).next_request.url
    browser.get(path).raise_for_status()
    waits = []
    with site.socket_of(browser, f"/ws{path.path}") as table:
        # About what a browser needs to show the table, and a person to ask.
        time.sleep(2)
        table.send("pace", pace="fast")
        while (state := table.state or table.next("state"))["phase"] in ("waiting", "playing"):
            if state["phase"] == "waiting":
                table.send("ready")
            elif state["legal"]:
                began = time.monotonic()
                table.send("hint")
                move = table.next("hint")["move"]
                waits.append(time.monotonic() - began)
                table.move(move)
            table.next("state", lambda later, last=state: later["version"] > last["version"])
    return waits


def leave_tables(site, browser):
    """Matches with no clock that wait for a player, and a table that waits for a friend."""
    choices = {"game": "draw", "length": "quick", "clock": "off"}
    for number in range(WAITING_MATCHES + 1):
        path = browser.post("/lobby/invite/", data=choices).next_request.url.path
        if number < WAITING_MATCHES:
            with site.browser() as friend:
                assert friend.post(f"{path}join/").is_redirect


def measure(case, sites, seconds):
    """Whether this checkout, which is the last, is within the limits."""
    began, before = time.monotonic(), [site.cpu_seconds() for site in sites]
    time.sleep(seconds)
    taken = time.monotonic() - began
    costs = [
        (100 * (site.cpu_seconds() - cpu) / taken, site.megabytes())
        for site, cpu in zip(sites, before, strict=True)
    ]
    print(f"{case}:", ", now ".join(f"{cpu:.2f}% and {mb:.0f} MB" for cpu, mb in costs), flush=True)
    percent, megabytes = costs[-1]
    return percent < MOST_PERCENT and megabytes < MOST_MB


def _compare(sites, seconds, stack):
    for site in sites:
        site.wait_for_warm_up()
    results = [measure("fresh", sites, seconds)]
    browsers = [stack.enter_context(site.browser()) for site in sites]
    for site, browser, name in zip(sites, browsers, ("then", "now"), strict=True):
        first, *_ = waits = practise(site, browser)
        hints = f"the first hint took {1000 * first:.0f} ms, the slowest {1000 * max(waits):.0f} ms"
        print(f"playing, {name}: {site.megabytes():.0f} MB, {hints}")
        leave_tables(site, browser)
    time.sleep(SETTLE_SECONDS)
    results.append(measure("after play", sites, seconds))
    for site, browser in zip(sites, browsers, strict=True):
        browser.get("/lobby/").raise_for_status()
        stack.enter_context(site.socket_of(browser, "/ws/pages/?topic=lobby"))
    time.sleep(2)
    # The limits are for a site that nobody is on.
    measure("with the table's host in the lobby", sites, seconds)
    return all(results)


def beside(commit, seconds):
    """Whether this checkout met its limits."""
    with ExitStack() as stack:
        earlier = Path(stack.enter_context(TemporaryDirectory()))
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", earlier], input=archive, check=True)
        sites = [stack.push(Checkout(tree)) for tree in (earlier, ROOT)]
        start_together(sites)
        return _compare(sites, seconds, stack)
