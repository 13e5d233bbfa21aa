"""A round through a restart, and a rematch, in Firefox and in WebKit. `make smoke` runs them."""

import random
import time

import pytest
from django.conf import settings

from games.models import Kind
from tests.smoke.browsers import Firefox, WebKit
from tests.support.matches import make_user, new_match, play_randomly, reload
from tests.support.programs import wait_until
from tests.support.site import Site, session_of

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


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_rematch_keeps_the_page_and_its_socket(site, engine):
    player, rival = people = [make_user(), make_user()]
    match = new_match("duel", people, kind=Kind.PRIVATE, turn_seconds=60)
    play_randomly(match, random.Random(0))
    with engine().session() as browser, site.table(match, rival) as rivals:
        browser.open(f"{site.url}/rules/draw/")
        cookie = f"{settings.SESSION_COOKIE_NAME}={session_of(player)}; path=/"
        browser.evaluate(f"document.cookie = {cookie!r}")
        browser.open(site.url + match.get_absolute_url())
        wait_until(lambda: browser.evaluate(f"{TABLE}.connection") == "open", "the socket")
        browser.evaluate(COUNT_SOCKETS)
        wait_until(lambda: press(browser, "[data-part=rematch]"), "the offer's button")
        rivals.send("rematch", want=True)
        rivals.until(lambda state: state["rematch"]["url"])

        rematch = reload(match).rematch
        rivals.send("switch", match=rematch.id)
        rivals.send("ready")
        wait_until(lambda: browser.evaluate(f"{TABLE}.phase") == "playing", "the deal")
        held = browser.evaluate("[...document.querySelectorAll('.held')].map(t => t.dataset.held)")
        dealt = reload(rematch)
        assert sorted(held) == sorted(map(str, dealt.state.hands[dealt.seat_of(player.pk).index]))
        assert browser.evaluate("[location.pathname, opened]") == [rematch.get_absolute_url(), 0]
