"""Times a new visitor's way to their first tiles on a slow link, beside earlier commits.

python -m tests.tools.benchmarks.first_table [COMMIT ...] [--game KEY] [--kbits N] [--runs N]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support.programs import CHROMIUMS, ROOT, Server, find_program
from tests.tools.benchmarks.slow_link import SlowLink

ROUND_TRIP_SECONDS = 0.15
LOOKING_SECONDS = 3
#: Whatever a step sets off within this long counts among its requests.
SETTLING_SECONDS = 2
#: Gives the time of the first frame that has a tile in the hand.
WATCH_FOR_TILES = """window.tilesShown = new Promise((done, fail) => {
  const look = () => {
    if (document.querySelector(".held")) done(Date.now());
    else if (performance.now() > 120_000) fail(new Error("No tiles came."));
    else requestAnimationFrame(look);
  };
  look();
})"""
LOADED = "performance.timeOrigin + performance.getEntriesByType('navigation')[0].loadEventStart"


class Checkout(Server):
    """A plain `dominoes serve` of the code in a folder."""

    def __init__(self, code):
        super().__init__()
        self.code = Path(code)

    def command(self):
        return [sys.executable, self.code / "manage.py", "serve", f"--port={self.port}"]

    def environment(self):
        return {"PATH": os.environ["PATH"], "PYTHONPATH": self.code, "DOMINOES_HOME": self.folder}

    def is_ready(self):
        return "Dominoes is running" in self.log


@contextmanager
def serving(commit):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        with Checkout(folder) as site:
            yield site


def visit(browser, site, asked):
    """The seconds, requests and bytes of each step, by its name."""
    steps = {}

    def new_page(cookies=()):
        context = browser.new_context(viewport={"width": 360, "height": 640}, locale=asked.language)
        context.set_default_navigation_timeout(120_000)
        context.add_cookies(cookies)
        context.add_init_script(WATCH_FOR_TILES)
        return context.new_page()

    def measure(name, page, act, ended_at, wait):
        began, requests, size = time.time(), len(link.requests), link.bytes_down
        act()
        seconds = page.evaluate(ended_at) / 1000 - began
        page.wait_for_timeout(1000 * wait)
        steps[name] = seconds, len(link.requests) - requests, link.bytes_down - size

    def tap():
        with page.expect_navigation(wait_until="commit"):
            page.locator(f"#play-{asked.game} .button-primary").dispatch_event("click")

    with SlowLink(site.port, asked.kbits, ROUND_TRIP_SECONDS) as link:
        page = new_page()
        measure("home", page, lambda: page.goto(link.url), LOADED, LOOKING_SECONDS)
        measure("tap", page, tap, "tilesShown", SETTLING_SECONDS)
        match, cookies = page.url, page.context.cookies()
        page.context.close()
        page = new_page(cookies)
        measure("cold link", page, lambda: page.goto(match), "tilesShown", SETTLING_SECONDS)
        page.context.close()
    return steps


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commits", nargs="*")
    parser.add_argument("--game", default="draw")
    parser.add_argument("--language", default="en")
    parser.add_argument("--kbits", type=int, default=1600)
    parser.add_argument("--runs", type=int, default=5)
    asked = parser.parse_args()
    results = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        sites = {"this checkout": stack.enter_context(Checkout(ROOT))}
        sites |= {commit: stack.enter_context(serving(commit)) for commit in asked.commits}
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=find_program(*CHROMIUMS))
        # The first visit only warms each server.
        for run in range(asked.runs + 1):
            for name, site in sites.items():
                for step, figures in visit(browser, site, asked).items():
                    results[step][name] += [figures] if run else []
    for step, by_site in results.items():
        print(f"{step}, median of {asked.runs}:")
        medians = {name: [*map(median, zip(*runs, strict=True))] for name, runs in by_site.items()}
        ours = medians["this checkout"][0]
        for name, (seconds, requests, size) in medians.items():
            print(
                f"  {name:14}{seconds:6.2f} s{requests:5.0f} requests{size / 1000:5.0f} kB"
                f"   this checkout takes {ours / seconds:.2f} of the time"
            )


if __name__ == "__main__":
    main()
