"""What a browser has to fetch before it shows its first tiles."""

import pytest
from playwright.sync_api import expect

from games.engine import GAMES
from tests.browser.table_page import PHONE

#: The names of the files that came over the network, and not from the browser's cache.
FETCHED = """() => performance.getEntriesByType("resource")
  .filter((entry) => entry.transferSize > 0 && !entry.name.includes("/icons/"))
  .map((entry) => new URL(entry.name).pathname.replace(/^.static.\\w+./, ""))"""
HAS_FETCHED_AHEAD = """() => JSON.parse(document.getElementById("table-files").textContent)
  .every((address) => performance.getEntriesByName(new URL(address, location).href).length)"""
SAVE_DATA = """Object.defineProperty(navigator, "connection", { value: { saveData: true } })"""


def start_practice(page, game):
    page.locator(f"[type=radio][name=game][value={game}]").check()
    page.get_by_role("button", name="Start practice").click()
    expect(page.locator(".held").first).to_be_visible()


def test_after_a_look_at_home_no_game_fetches_any_file(new_page):
    page = new_page(reduced_motion="reduce", **PHONE)
    for game in GAMES:
        page.goto("/")
        page.wait_for_function(HAS_FETCHED_AHEAD)
        start_practice(page, game)
        assert page.evaluate(FETCHED) == [], game


def test_after_a_look_at_an_invitation_the_table_fetches_no_file(new_page):
    host, friend = new_page(), new_page(locale="es")
    host.goto("/")
    host.get_by_role("button", name="Play with friends").click()
    expect(host.locator(".waiting")).to_be_visible()
    friend.goto(host.url)
    friend.wait_for_function(HAS_FETCHED_AHEAD)
    friend.locator(".waiting .button-primary").click()
    expect(friend.locator(".table")).to_have_attribute("data-connection", "open")
    assert friend.evaluate(FETCHED) == []


def test_a_link_to_a_match_fetches_few_files_and_only_its_own_games(new_page):
    player, cold = new_page(), new_page()
    player.goto("/")
    start_practice(player, "draw")
    cold.context.add_cookies(player.context.cookies())
    cold.goto(player.url)
    expect(cold.locator(".held").first).to_be_visible()
    assert sorted(cold.evaluate(FETCHED)) == [
        "bundles/css/site.css",
        "bundles/css/table.css",
        "bundles/js/boards/line.js",
        "bundles/js/live.js",
        "bundles/js/site.js",
        "bundles/js/table.js",
        "css/boards/line.css",
        "js/pages/theme.js",
    ]


@pytest.mark.parametrize("saves_data", [False, True])
def test_nothing_is_fetched_ahead_for_a_browser_that_saves_data(new_page, saves_data):
    page = new_page()
    page.add_init_script(SAVE_DATA if saves_data else "")
    page.add_init_script("window.asked = []; window.fetch = async (url) => asked.push(url)")
    page.clock.install()
    page.goto("/")
    page.clock.run_for(10_000)
    assert any("table.js" in url for url in page.evaluate("asked")) != saves_data


def test_a_request_to_save_data_is_offered_nothing_to_fetch_ahead(site):
    with site.browser() as browser:
        assert "table-files" in browser.get("/").text
        assert "table-files" not in browser.get("/", headers={"Save-Data": "on"}).text
