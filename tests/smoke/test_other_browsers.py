"""A round in Firefox and in WebKit, through a restart of the site. `make smoke` runs it."""

import time

import pytest

from tests.smoke.browsers import Firefox, WebKit
from tests.support.programs import wait_until
from tests.support.site import Site

#: Long enough for a page that kept opening sockets to earn Firefox's longer delays.
OUTAGE_SECONDS = 12
TABLE = "document.querySelector('.table')?.dataset"
NEXT_CONTROL = ".end.is-target, .held.is-playable, [data-part=draw], [data-part=pass]"
#: Sends the form without leaving the page. A driver's command fails if a page goes while it runs.
START_MATCH = """(() => {
  const [form, request] = [document.forms["play-draw"], new XMLHttpRequest()];
  request.open("POST", form.action, false);
  request.send(new FormData(form));
  return request.responseURL;
})()"""
COUNT_SOCKETS = """(() => {
  window.opened = 0;
  window.WebSocket = class extends WebSocket {
    constructor(url) { super(url); opened++; }
  };
})()"""


def press(browser, selector):
    """Click the first such control that a click would reach, if there is one."""
    point = browser.evaluate(f"""[...document.querySelectorAll({selector!r})].map((control) => {{
      const {{ x, y, width, height }} = control.getBoundingClientRect();
      const point = [x + width / 2, y + height / 2];
      return width > 0 && control.contains(document.elementFromPoint(...point)) ? point : null;
    }}).find(Boolean)""")
    if point:
        browser.click(*point)
    return point


def play_until(browser, condition):
    def step():
        press(browser, NEXT_CONTROL)
        return browser.evaluate(condition)

    wait_until(step, condition, seconds=120)


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_round_is_played_through_a_restart(engine):
    with Site() as site, engine().session() as browser:
        browser.open(f"{site.url}/rules/draw/")
        browser.open(browser.evaluate(START_MATCH))
        play_until(browser, "document.querySelectorAll('[data-laid]').length >= 3")
        felt = "getComputedStyle(document.documentElement).getPropertyValue('--felt').trim()"
        assert browser.evaluate(f"CSS.supports('color', {felt})")

        browser.evaluate(COUNT_SOCKETS)
        site.stop()
        wait_until(lambda: browser.evaluate(f"{TABLE}.connection") == "reconnecting", "the drop")
        time.sleep(OUTAGE_SECONDS)
        site.start()
        wait_until(lambda: browser.evaluate(f"{TABLE}.connection") == "open", "the socket")
        assert browser.evaluate("opened") == 1

        play_until(browser, "!document.querySelector('[data-part=summary]').hidden")
        mark = "document.querySelector('[data-part=deal-mark]').textContent"
        wait_until(lambda: "verified" in browser.evaluate(mark).lower(), "the deal's check")
        assert "Traceback" not in site.log
