"""The table and the device around it: no connection, installing, the screen's sleep, and Back."""

from playwright.sync_api import expect

from games.models import Kind
from tests.browser.audit import audit
from tests.browser.table.arranging import has_a_choice, practice_at
from tests.browser.table_page import PHONE, hand, open_table, part
from tests.support.matches import deal, make_guest, make_user, new_match

STILL_PHONE = PHONE | {"reduced_motion": "reduce"}
#: Headless browsers have no screen to keep awake, so this counts the locks that are held.
COUNT_LOCKS = """window.locks = 0;
  WakeLock.prototype.request = async () => { locks++; return { release: async () => locks-- }; };"""


def test_a_reload_without_the_site_shows_our_page_and_then_the_match(new_page, site):
    failures = ("ERR_CONNECTION_REFUSED", "WebSocket", "ERR_EMPTY_RESPONSE", "ERR_CONNECTION_RESET")
    context = STILL_PHONE | {"service_workers": "allow", "expected_errors": failures}
    page, _ = practice_at(new_page, "duel", has_a_choice, **context)
    tiles = hand(page)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    site.stop()
    try:
        page.reload()
        expect(page.get_by_role("heading", name="No connection")).to_be_visible()
        audit(page)
    finally:
        site.start()
    expect(page.locator(".table")).to_have_attribute("data-connection", "open")
    assert hand(page) == tiles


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
        expect(question).to_contain_text("you forfeit")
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
