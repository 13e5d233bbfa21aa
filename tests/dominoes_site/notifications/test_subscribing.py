"""Who may subscribe to what, and what ends a subscription."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import guests
from accounts.models import User
from accounts.outbox.models import Kind, Push, Subscription, Switches
from accounts.outbox.subscriptions import MOST_BROWSERS
from dominoes_site.account_data.closing import close_account
from dominoes_site.account_data.tasks import sweep_unused
from tests.dominoes_site.notifications.sending import reaches, send, tell
from tests.support.accounts import choose_password, reset_link, sign_in, sign_up, visitor
from tests.support.lapsing import neglect
from tests.support.matches import PASSWORD, make_guest, make_user
from tests.support.push_service import Device, encode

pytestmark = pytest.mark.django_db


def subscribing(client, **fields):
    """Nothing is sent to these, since no push is made."""
    form = Device("https://fcm.googleapis.com").form | fields
    return client.post("/notifications/subscribe/", form).status_code


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a-b:APA91_c",
        "https://FCM.googleapis.com:443/wp/a",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA=",
        "https://web.push.apple.com/QGx",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2b%2f%3d",
    ],
)
def test_the_four_browsers_services_are_allowed(client, endpoint):
    assert subscribing(client, endpoint=endpoint) == 200


@pytest.mark.parametrize(
    "fields",
    [
        {"endpoint": "http://fcm.googleapis.com/a"},
        {"endpoint": "https://fcm.googleapis.com:8443/a"},
        {"endpoint": "https://fcm.googleapis.com.example.org/a"},
        {"endpoint": "https://fcm.googleapis.com@example.org/a"},
        {"endpoint": "https://example.org\\@fcm.googleapis.com/a"},
        {"endpoint": "https://example.org#.notify.windows.com/a"},
        {"endpoint": "https://example.org/.notify.windows.com/a"},
        {"endpoint": "https://xnotify.windows.com/a"},
        {"endpoint": "https://*.notify.windows.com/a"},
        {"endpoint": "https://fcm.googleapis.com/a\r\nHost: example.org"},
        {"endpoint": "https://fcm.googleapis.com/\0"},
        {"endpoint": "https://fcm.googleapis.com/" + "a" * 2000},
        {"endpoint": ""},
        {"p256dh": ""},
        {"p256dh": "ñ"},
        {"p256dh": encode(b"\4" + b"\1" * 64)},
        {"auth": ""},
        {"auth": encode(b"short")},
    ],
)
def test_anything_else_is_refused_and_makes_no_guest(client, fields):
    assert subscribing(client, **fields) == 400
    assert not User.objects.exists()


def test_the_operators_origins_replace_the_usual_ones(client, service):
    assert subscribing(client) == 400
    device = service.subscribe(client)
    assert reaches(User.objects.get(is_guest=True), device)
    assert Subscription.objects.get().browser == client.session.session_key


def test_subscribing_needs_the_csrf_token():
    assert subscribing(Client(enforce_csrf_checks=True)) == 403


def test_subscribing_is_limited_and_the_oldest_browser_gives_way(service):
    browser = visitor(ann := make_user())
    devices = [service.subscribe(browser) for _ in range(30)]
    assert browser.post("/notifications/subscribe/", devices[0].form).status_code == 429
    kept = set(ann.subscriptions.values_list("endpoint", flat=True))
    assert kept == {device.form["endpoint"] for device in devices[-MOST_BROWSERS:]}


def test_a_browser_is_subscribed_once_and_for_one_person(service):
    device = service.subscribe(anns := visitor(ann := make_user()))
    anns.post("/notifications/subscribe/", device.form)
    tell(ann)
    assert Push.objects.count() == 1
    visitor(bob := make_user()).post("/notifications/subscribe/", device.form)
    assert not reaches(ann, device)
    assert reaches(bob, device)


def test_only_its_owner_unsubscribes_a_browser(client, service):
    device = service.subscribe(browser := visitor(guest := make_guest()))
    for stranger in (client, visitor(make_user())):
        stranger.post("/notifications/unsubscribe/", device.form)
    assert reaches(guest, device)
    tell(guest)
    for _ in range(2):
        assert browser.post("/notifications/unsubscribe/", device.form).status_code == 200
    assert not reaches(guest, device)


def test_signing_out_ends_that_browsers_alone(service):
    ann = make_user()
    phone, tablet = service.subscribe(browser := visitor(ann)), service.subscribe(visitor(ann))
    tell(ann)
    browser.post("/accounts/logout/")
    send()
    assert (phone.requests, len(tablet.inbox)) == ([], 1)


@pytest.mark.parametrize("is_new", [True, False])
def test_a_guest_who_signs_in_keeps_it_in_that_browser_until_signing_out(service, is_new):
    guest = make_guest()
    phone, shared = service.subscribe(browser := visitor(guest)), service.subscribe(visitor(guest))
    browser.post("/notifications/", {"kinds": ["turn"]})
    if is_new:
        sign_up(browser, "ann")
    else:
        sign_in(browser, make_user("ann").username)
    ann = User.objects.get(username="ann")
    tell(ann, kind=Kind.RESULT, tag="muted")
    sweep_unused()
    assert reaches(ann, phone)
    assert (len(phone.inbox), shared.inbox) == (1, [])
    browser.post("/accounts/logout/")
    assert not reaches(ann, phone)


def test_it_follows_a_browser_that_becomes_another_guest(service):
    device = service.subscribe(browser := visitor(first := make_guest()))
    guests.renew_link(second := make_guest())
    browser.post(f"/guest/{second.guest_link}/")
    assert (reaches(first, device), reaches(second, device)) == (False, True)


@pytest.mark.parametrize("name", ["ann", "bob"])
def test_after_a_new_secret_key_it_is_kept_only_if_its_owner_signs_in(settings, service, name):
    ann, bob = make_user("ann"), make_user("bob")
    device = service.subscribe(browser := visitor(ann))
    settings.SECRET_KEY = "another"
    sign_in(browser, name)
    assert (reaches(ann, device), reaches(bob, device)) == (name == "ann", False)
    browser.post("/accounts/logout/")
    assert not Subscription.objects.exists()


def test_a_new_password_ends_every_other_browsers(service):
    ann = make_user()
    own, other = service.subscribe(browser := visitor(ann)), service.subscribe(visitor(ann))
    new = {"password1": "five and four", "password2": "five and four"}
    browser.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    sweep_unused()
    assert (reaches(ann, own), other.requests) == (True, [])


def test_a_reset_ends_them_all(client, service, mailoutbox):
    device = service.subscribe(visitor(ann := make_user(email="ann@example.org")))
    client.post("/accounts/password/reset/", {"email": ann.email})
    choose_password(client, reset_link(mailoutbox[0]), "five and four")
    assert not reaches(ann, device)


def test_it_ends_with_its_session(service):
    device = service.subscribe(visitor(ann := make_user()))
    Session.objects.update(expire_date=timezone.now())
    sweep_unused()
    assert not reaches(ann, device)


def test_nothing_is_pushed_during_a_ban(service):
    device, now = service.subscribe(visitor(ann := make_user())), timezone.now()
    User.objects.update(banned_at=now, banned_until=now + timedelta(days=1))
    assert not reaches(ann, device)
    User.objects.update(banned_until=now)
    assert reaches(ann, device)


def test_a_closed_account_and_a_deleted_guest_leave_nothing(service):
    ann = make_user()
    for player in (ann, make_guest()):
        service.subscribe(browser := visitor(player))
        browser.post("/notifications/", {"kinds": ["turn"]})
        tell(player)
    close_account(ann, timezone.now())
    neglect(timezone.now())
    assert not any(model.objects.exists() for model in (Subscription, Push, Switches))


def test_the_download_has_the_switches_and_browsers_but_no_secret(service):
    device = service.subscribe(browser := visitor(make_user()))
    browser.post("/notifications/", {"kinds": list(set(Kind) - {Kind.RESULT, Kind.WAITING})})
    download = browser.post("/settings/download/")
    held = download.json()["notifications"]
    assert (held["muted"], held["browsers"][0]["service"]) == (["result"], service.origin)
    secrets = [*device.form.values(), browser.session.session_key, Switches.objects.get().secret]
    assert not any(secret in download.text for secret in secrets)


@pytest.mark.parametrize(
    ("make", "page"), [(make_user, "/settings/"), (make_guest, "/notifications/")]
)
def test_each_kind_has_a_switch(service, make, page):
    device = service.subscribe(browser := visitor(player := make()))
    kinds = set(Kind) - {Kind.WAITING} - ({Kind.CHALLENGE} if player.is_guest else set())
    assert all(f'value="{kind}"' in browser.get(page).text for kind in kinds)
    for off in kinds:
        on = [kind for kind in kinds if kind != off]
        tell(player, kind=off, tag="from before")
        assert browser.post("/notifications/", {"kinds": on}).url == page
        for kind in kinds:
            tell(player, kind=kind, tag=kind)
        device.bodies.clear()
        send()
        assert [push["tag"] for push in device.inbox] == on
