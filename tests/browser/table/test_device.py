"""The table and the device around it: no connection, installing, the screen's sleep, and Back."""

import os

import pytest
from playwright.sync_api import expect

from games.models import Kind
from tests.browser.audit import audit
from tests.browser.table.arranging import has_a_choice, practice_at
from tests.browser.table_page import PHONE, hand, open_table, part
from tests.support.matches import deal, make_guest, make_user, new_match
from tests.support.programs import require_program

STILL_PHONE = PHONE | {"reduced_motion": "reduce"}
#: Headless browsers have no screen to keep awake, so this counts the locks that are held.
COUNT_LOCKS = """window.locks = 0;
  WakeLock.prototype.request = async () => { locks++; return { release: async () => locks-- }; };"""


@pytest.fixture
def app(site, browser, tmp_path):
    """The window of the site once it is installed, which takes a whole Chromium with a profile."""
    context = browser.browser_type.launch_persistent_context(
        tmp_path / "profile",
        executable_path=require_program("chromium"),
        env={"HOME": str(tmp_path), "PATH": os.environ["PATH"]},
        reduced_motion="reduce",
    )
    with context:
        tab, manifest = context.pages[0], {"manifestId": f"{site.url}/"}
        tab.goto(site.url)
        ask = context.new_cdp_session(tab).send
        assert ask("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        ask("PWA.install", manifest | {"installUrlOrBundleUrl": tab.url})
        ask("PWA.changeAppUserSettings", manifest | {"displayMode": "standalone"})
        with context.expect_page() as window:
            ask("PWA.launch", manifest)
        window.value.wait_for_url(tab.url)
        yield window.value


def test_the_installed_app_shows_our_page_without_the_site_and_then_the_match(app, site):
    assert app.evaluate("matchMedia('(display-mode: standalone)').matches")
    app.wait_for_function("() => navigator.serviceWorker.controller")
    app.get_by_role("button", name="Start practice").click()
    expect(app.locator(".held")).to_have_count(7)
    tiles = hand(app)
    app.context.new_cdp_session(app).send("Network.clearBrowserCache")
    site.stop()
    try:
        app.reload()
        expect(app.get_by_role("heading", name="No connection")).to_be_visible()
        audit(app)
    finally:
        site.start()
    expect(app.locator(".table")).to_have_attribute("data-connection", "open")
    assert hand(app) == tiles


def test_a_form_sent_with_no_connection_gets_our_page_and_comes_back(new_page, site):
    cut_off = ["ERR_", "WebSocket connection"]
    page = new_page(service_workers="allow", expected_errors=cut_off, **STILL_PHONE)
    page.goto("/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    site.stop()
    try:
        page.get_by_role("button", name="Start practice").click()
        expect(page.get_by_text("that may not have gone through")).to_be_visible()
        audit(page)
        # It goes back by itself only after a ping of its own has failed. Home pings too.
        page.wait_for_event("requestfailed", lambda request: request.url.endswith("/ping"))
    finally:
        site.start()
    page.get_by_role("button", name="Start practice").click()
    expect(page.locator(".held")).to_have_count(7)


def test_the_screen_stays_awake_until_the_match_is_idle_or_over(new_page):
    def counting(player, **context):
        page = new_page(player, **context)
        page.add_init_script(COUNT_LOCKS)
        page.clock.install()
        return page

    def expect_locks(count):
        page.wait_for_function(f"() => locks === {count}", polling=50)

    page, _ = practice_at(counting, "duel", has_a_choice, **STILL_PHONE)
    expect_locks(1)
    page.clock.fast_forward("11:00")
    expect_locks(0)
    page.reload()
    expect_locks(1)
    expect(page.locator(".table")).to_have_attribute("data-connection", "open")
    part(page, "resign").click()
    part(page, "resign-now").click()
    expect_locks(0)


def go_back(page):
    page.evaluate("history.back()")


def test_back_and_home_ask_before_leaving_a_clocked_match_against_people(new_page):
    people = [make_user(), make_user()]
    page = new_page(people[0], **STILL_PHONE)
    page.goto("/rules/duel/")
    open_table(page, deal(new_match("duel", people, kind=Kind.PRIVATE, turn_seconds=60)))
    question = page.get_by_role("dialog", name="Leave this match?")
    for leave in (go_back, go_back, lambda page: page.get_by_role("link", name="Home").click()):
        leave(page)
        expect(question).to_contain_text("You forfeit after as little as 30 seconds")
        question.get_by_role("button", name="Keep playing").click()
    page.reload()
    go_back(page)
    question.get_by_role("link", name="Leave").click()
    page.get_by_role("link", name="Continue Duel").click()

    expect(page.locator(".table")).to_have_attribute("data-connection", "open")
    part(page, "resign").click()
    part(page, "resign-now").click()
    expect(part(page, "summary")).to_be_visible()
    go_back(page)
    expect(page.get_by_role("button", name="Start practice")).to_be_visible()


def test_back_leaves_a_match_that_waits_at_once(new_page):
    guest = make_guest()
    page = new_page(guest, **STILL_PHONE)
    page.goto("/")
    open_table(page, new_match("duel", [guest], kind=Kind.PRACTICE))
    go_back(page)
    expect(page.get_by_role("button", name="Start practice")).to_be_visible()
