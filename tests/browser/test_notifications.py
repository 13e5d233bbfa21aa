"""The offer, the switch and the service worker. Only the browser's call to its maker is faked."""

import json

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.outbox.models import Subscription
from games.models import Kind
from games.services.endings import resign
from tests.browser.audit import PHONE, audit
from tests.browser.table_page import open_table, part, play_turn, wait_until_touchable
from tests.dominoes_site.notifications.sending import tell
from tests.support import matches
from tests.support.matches import make_guest, make_user
from tests.support.programs import require_program, wait_until
from tests.support.push_service import PushService
from tests.support.tournaments import make_tournament

SUBSCRIBING = """(form => {
  const made = {
    endpoint: form.endpoint,
    toJSON: () => ({ keys: { p256dh: form.p256dh, auth: form.auth } }),
    unsubscribe: async () => localStorage.removeItem("key_used"),
  };
  PushManager.prototype.getSubscription = async () => (localStorage.key_used ? made : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    if (window.hasNoService) throw new DOMException("No push service", "AbortError");
    localStorage.key_used = applicationServerKey;
    return made;
  };
})"""
IPHONE = "delete window.PushManager; navigator.standalone = false;"
PLACES = """() => [...document.querySelectorAll("main :is(button, a, input)")]
  .filter((node) => node.checkVisibility() && !node.closest(".offer"))
  .map((node) => JSON.stringify(node.getBoundingClientRect()))"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body }) => [title, body])"""


@pytest.fixture(scope="module")
def browser(browser):
    """The headless shell refuses every notification."""
    whole = require_program("chromium", "chromium-browser", "google-chrome")
    return browser.browser_type.launch(executable_path=whole)


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def site_variables(service):
    return {"DOMINOES_PUSH_ORIGINS": service.origin}


@pytest.fixture
def phone(new_page, service):
    def open_page(player=None, **options):
        allowing = {"service_workers": "allow", "permissions": ["notifications"], "viewport": PHONE}
        page, device = new_page(player, **allowing | options), service.new_device()
        page.context.add_init_script(f"{SUBSCRIBING}({json.dumps(device.form)})")
        return page, device

    return open_page


def invite(page, clock="off"):
    page.goto("/")
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    form = {"game": "duel", "length": "quick", "clock": clock, "csrfmiddlewaretoken": token}
    page.goto(page.request.post("/lobby/invite/", form=form).url)


def expect_no_offer(page):
    page.evaluate("async () => void (await navigator.serviceWorker.ready)")
    expect(page.locator(".offer")).to_be_hidden()


def test_a_guest_is_asked_after_a_move_is_notified_and_turns_it_off(phone):
    people = [make_guest(), make_guest()]
    match = matches.deal(matches.new_match(people=people, kind=Kind.PRIVATE, clocked=False))
    guest = matches.user_at(match, match.state.turn)
    page, device = phone(guest)
    open_table(page, match)
    expect_no_offer(page)
    play_turn(page)
    expect(page.locator(".offer")).to_contain_text("when it is your turn")
    wait_until_touchable(page)
    audit(page)
    assert page.locator(".offer").bounding_box()["height"] < part(page, "board").bounding_box()["y"]
    page.get_by_role("button", name="Notify me").dblclick()
    expect(page.locator(".offer")).to_have_count(0)
    assert page.url.endswith(match.get_absolute_url())

    tell(guest, "Hello")
    wait_until(lambda: device.inbox, "the push")
    assert device.claims(page.evaluate("localStorage.key_used"))
    page.reload()
    expect(page.locator(".offer")).to_have_count(0)

    page.goto("/")
    page.get_by_role("link", name="Notifications").click()
    expect(page.get_by_text("are on in this browser")).to_be_visible()
    places = page.evaluate(PLACES)
    page.get_by_role("button", name="Turn off").click()
    expect(page.get_by_text("are off in this browser")).to_be_visible()
    assert page.evaluate(PLACES) == places
    assert not Subscription.objects.filter(user=guest).exists()
    audit(page)


def test_someone_who_fills_the_table_of_an_absent_host_is_asked_until_the_match_ends(phone):
    people = [make_guest(), make_guest()]
    match = matches.new_match(people=people, kind=Kind.PRIVATE, clocked=False)
    page, _ = phone(people[1])
    open_table(page, match)
    expect(page.get_by_text("when it is your turn")).to_be_visible()
    resign(match.id, people[0].pk, timezone.now())
    expect(page.locator(".offer")).to_have_count(0)


def test_a_table_with_no_clock_asks_until_it_is_refused(phone):
    page, _ = phone()
    invite(page, clock="30")
    expect_no_offer(page)
    invite(page)
    expect(page.get_by_role("button", name="No thanks")).to_be_in_viewport()
    # A click that has to be tried again scrolls the page.
    wait_until_touchable(page)
    places = page.evaluate(PLACES)
    page.get_by_role("button", name="No thanks").click()
    expect(page.locator(".offer")).to_have_count(0)
    assert page.evaluate(PLACES) == places
    page.reload()
    expect_no_offer(page)

    invited, _ = phone()
    invited.goto(page.url)
    expect_no_offer(invited)


def test_a_tournament_asks_on_entering_and_owns_up_to_a_failure(phone):
    page, _ = phone(player := make_user())
    page.goto(make_tournament(make_user()).get_absolute_url())
    expect_no_offer(page)
    page.locator("#join").click()
    expect(page.get_by_text("when your round starts")).to_be_visible()
    page.evaluate("window.hasNoService = true")
    page.get_by_role("button", name="Notify me").click()
    expect(page.get_by_text("could not be turned on")).to_be_visible()
    page.evaluate("window.hasNoService = false")
    page.get_by_role("button", name="Notify me").click()
    expect(page.locator(".offer")).to_have_count(0)
    assert player.subscriptions.exists()


def test_an_iphone_is_told_of_the_home_screen_and_an_unable_browser_nothing(new_page):
    page = new_page(viewport=PHONE, service_workers="allow")
    page.add_init_script("delete window.PushManager")
    invite(page)
    expect_no_offer(page)
    page.add_init_script(IPHONE)
    page.reload()
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.get_by_role("button", name="Notify me")).to_have_count(0)
    page.get_by_role("button", name="OK").click()
    page.reload()
    expect_no_offer(page)


def test_the_worker_shows_every_push_and_a_visit_closes_it(phone, site):
    page, _ = phone()
    page.goto("/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("true") and registrations, "the worker's id")

    def expect_shown(*notifications):
        wait_until(lambda: sorted(page.evaluate(SHOWN)) == list(notifications), notifications)

    def receive(data):
        to = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}
        with page.context.service_workers[0].expect_event("console"):
            tools.send("ServiceWorker.deliverPushMessage", to | {"data": data})

    # Asking for the list while one is being shown can make Chromium forget it.
    page.context.service_workers[0].evaluate("""() => {
      const show = registration.showNotification.bind(registration);
      registration.showNotification = (...given) => show(...given).then(() => console.log("shown"));
    }""")
    for body in ("First", "Second"):
        receive(json.dumps({"title": "Hi", "body": body, "tag": "a", "url": "/lobby/"}))
        expect_shown(["Hi", body])
    receive("not JSON")
    expect_shown(["Dominoes", ""], ["Hi", "Second"])
    page.goto("/lobby/")
    expect_shown(["Dominoes", ""])
