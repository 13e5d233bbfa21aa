"""A page loads its own kind of board alone, and a new kind needs nothing but its own module."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dominoes_site.web.assets.joining import as_function
from games.engine import GAMES
from tests.browser.table.arranging import has_a_choice, practice_at
from tests.browser.table_page import end, match_is_over, part, play_until

COLUMN = Path(__file__).with_name("column_board.js")
PLACES = {"left": "top", "right": "foot"}


def as_column(text):
    """What the server would send, if it had such a board."""
    text = re.sub(r'"kind": ?"line"', '"kind": "column"', text)
    return re.sub(r'(?<=["@])(left|right)(?=")', lambda place: PLACES[place[0]], text)


def as_line(text):
    return text.replace("@top", "@left").replace("@foot", "@right")


def in_place_of_the_line(route):
    """Loads the column, and makes the state that came with the page one of its own."""
    state = as_column(route.request.frame.locator("#state").text_content())
    board = f"""{COLUMN.read_text()}
        document.getElementById("state").textContent = {json.dumps(state)};"""
    script = as_function("js/boards/line/board.js", board)
    route.fulfill(body=script, content_type="text/javascript")


def relay(socket):
    server = socket.connect_to_server()
    socket.on_message(lambda text: server.send(as_line(text)))
    server.on_message(lambda text: socket.send(as_column(text)))


def test_a_third_kind_of_board_is_drawn_and_played_by_the_real_table(new_page):
    def with_column(player):
        page = new_page(player, reduced_motion="reduce")
        page.route("**/bundles/js/boards/line.js", in_place_of_the_line)
        page.route_web_socket("**/ws/matches/*/", relay)
        return page

    page, _ = practice_at(with_column, "duel", has_a_choice)
    expect(end(page, "top")).to_have_attribute("aria-label", re.compile(r"^The top: \d$"))
    assert len({tile.bounding_box()["x"] for tile in page.locator("[data-laid]").all()}) == 1
    expect(part(page, "coach-line")).to_contain_text("Each circle is an open end")
    part(page, "hint").click()
    expect(part(page, "hint-note")).to_contain_text(re.compile(r"Try \d-\d at the (top|foot)\."))
    play_until(page, match_is_over)
    expect(page.locator(".moves")).to_contain_text(re.compile(r"You put \d-\d at the (top|foot)\."))


@pytest.mark.parametrize("game", ["duel", "mexican-train"])
@pytest.mark.parametrize("address", ["/learn/{}/", "/rules/{}/"])
def test_a_page_asks_for_its_own_board_alone_and_for_every_module_at_once(new_page, address, game):
    page, scripts = new_page(), set()
    page.on("request", lambda request: "/js/" in request.url and scripts.add(request.url))
    page.goto(address.format(game))
    expect(page.locator(".held, .still-end").first).to_be_visible()
    assert set(re.findall(r"/js/boards/(\w+)", " ".join(scripts))) == {GAMES[game].board_kind}
    named = page.locator("script[src]")
    assert scripts <= set(named.evaluate_all("(all) => all.map((one) => one.src)"))
