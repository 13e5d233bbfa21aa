"""Pushes, against a push service on loopback that decrypts them."""

import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone
from django.utils.http import http_date

from accounts.outbox import delivery, vapid
from accounts.outbox.models import Kind, Push, Subscription
from tests.dominoes_site.notifications.sending import reaches, send, tell
from tests.support.accounts import visitor
from tests.support.matches import make_guest, make_user
from tests.support.programs import wait_until
from tests.support.push_service import HANG, PushService
from tests.support.races import race

pytestmark = pytest.mark.django_db
A_DAY = 24 * 60 * 60


@pytest.fixture
def ann():
    return make_user("ann")


@pytest.fixture
def phone(service, ann, caplog):
    device = service.subscribe(visitor(ann))
    yield device
    logged = " ".join(record.getMessage() for record in caplog.get_records("call"))
    assert "token" not in logged


def test_a_push_arrives_encrypted_and_signed_and_is_not_kept(client, ann, phone):
    tell(ann, "Olá 🁫")
    send()
    assert phone.inbox == [
        {"title": "Settings", "body": "Olá 🁫", "tag": "match-1", "url": "/matches/1/", "waiting": 0}
    ]
    [headers] = phone.requests
    assert headers["Content-Encoding"] == "aes128gcm"
    assert 6 * A_DAY < int(headers["TTL"]) <= 7 * A_DAY
    assert phone.claims(client.get("/notifications/key/").json()["public_key"])
    assert not Push.objects.exists()


@pytest.mark.parametrize(
    ("sender", "hosts", "subject"),
    [
        ("dominoes@localhost", ["localhost", "127.0.0.1", "[::1]"], "mailto:dominoes@example.org"),
        ("dominoes@localhost", ["*", "club.local", "a.localhost"], "mailto:dominoes@example.org"),
        ("dominoes@localhost", ["10.0.0.2", ".Club.example.org"], "https://club.example.org"),
        ("Club <club@example.org>", ["club.example.org"], "mailto:club@example.org"),
    ],
)
def test_the_subject_is_never_localhost(settings, ann, phone, sender, hosts, subject):
    settings.DEFAULT_FROM_EMAIL, settings.ALLOWED_HOSTS = sender, hosts
    assert reaches(ann, phone)
    assert phone.claims(vapid.public_key())["sub"] == subject


def test_the_key_and_its_subscriptions_outlast_a_new_secret_key(settings, ann, phone):
    key = vapid.public_key()
    settings.SECRET_KEY = "another"
    assert reaches(ann, phone)
    assert phone.claims(key)


@pytest.mark.django_db(transaction=True)
def test_processes_that_want_the_key_at_once_get_the_same():
    assert len(set(race(*[vapid.public_key] * 4))) == 1


def test_each_browser_is_told_in_its_language_unless_the_account_has_one(service, ann, phone):
    tablet = service.subscribe(visitor(ann), headers={"Accept-Language": "pt"})
    tell(ann)
    send()
    visitor(ann).post("/language/", {"language": "es"})
    tell(ann)
    send()
    titles = [[push["title"] for push in device.inbox] for device in (phone, tablet)]
    assert titles == [["Settings", "Ajustes"], ["Configurações", "Ajustes"]]


def test_a_guests_pushes_follow_the_language_switch(service):
    device = service.subscribe(browser := visitor(guest := make_guest()))
    browser.post("/language/", {"language": "es"})
    assert reaches(guest, device)
    assert device.inbox[0]["title"] == "Ajustes"


def test_nothing_goes_if_what_it_tells_of_is_rolled_back(ann, phone):
    with transaction.atomic():
        tell(ann)
        transaction.set_rollback(True)
    send()
    assert not phone.requests


def test_someone_with_no_subscription_costs_one_query(ann, django_assert_max_num_queries):
    with django_assert_max_num_queries(1):
        tell(ann)


def test_a_newer_push_replaces_one_that_waits_under_its_tag(ann, phone):
    for body, tag in [("old", "match-1"), ("other", "match-2"), ("new", "match-1")]:
        tell(ann, body, tag=tag)
    send()
    tell(ann, "newest")
    send()
    assert [push["body"] for push in phone.inbox] == ["other", "new", "newest"]
    other, new, newest = (headers["Topic"] for headers in phone.requests)
    assert other != new == newest


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(service, ann, phone, status):
    tablet = service.subscribe(visitor(ann))
    phone.answer(status)
    tell(ann, tag="match-1")
    tell(ann, tag="match-2")
    send()
    assert (len(phone.requests), len(tablet.inbox)) == (1, 2)
    assert Subscription.objects.get().endpoint == tablet.form["endpoint"]


@pytest.mark.parametrize("as_date", [False, True])
def test_a_429_is_honoured_by_later_pushes_too(ann, phone, as_date):
    tell(ann, "first")
    now = timezone.now()
    later = (now + timedelta(seconds=600)).timestamp()
    phone.answer(429, Retry_After=http_date(later) if as_date else "600")
    send(now=now)
    tell(ann, "second", tag="match-2")
    send(598, now)
    assert len(phone.requests) == 1
    send(600, now)
    assert {push["body"] for push in phone.inbox} == {"first", "second"}


@pytest.mark.parametrize(
    ("status", "asked", "pause"),
    [(429, "", 2), (429, "soon", 2), (429, "9" * 400, A_DAY), (500, "", 2), (503, "90", 90)],
)
def test_a_passing_failure_is_tried_again_after_a_pause(ann, phone, status, asked, pause):
    phone.answer(status, Retry_After=asked)
    tell(ann)
    now = timezone.now()
    send(0, now)
    send(pause - 1, now)
    assert len(phone.requests) == 1
    send(pause, now)
    assert len(phone.inbox) == 1


@pytest.mark.parametrize("status", [301, 302, 307, 308, 400, 403, 413])
def test_no_redirect_is_followed_and_no_refusal_is_tried_again(service, ann, phone, status):
    elsewhere = service.new_device()
    phone.answer(status, Location=elsewhere.form["endpoint"])
    tell(ann)
    send()
    send(A_DAY)
    assert (len(phone.requests), elsewhere.requests) == (1, [])
    assert reaches(ann, phone)


def test_a_push_that_has_outlived_its_use_is_not_sent(ann, phone):
    tell(ann, kind=Kind.CHALLENGE)
    send(601)
    assert (phone.requests, Push.objects.count()) == ([], 0)


def test_an_origin_that_is_no_longer_allowed_gets_nothing(settings, ann, phone):
    tell(ann)
    settings.PUSH_ORIGINS = ["https://push.example.org"]
    send()
    assert (phone.requests, Push.objects.count()) == ([], 0)


def test_a_hang_is_given_up_on_and_tried_again(monkeypatch, ann, phone):
    phone.answer(HANG)
    tell(ann)
    with monkeypatch.context() as impatient:
        impatient.setattr(delivery, "PATIENCE_SECONDS", 1)
        send()
    assert not phone.inbox
    wait_until(lambda: phone.requests, "the service to have read the first")
    send(2)
    assert len(phone.inbox) == 1


def send_and_close():
    try:
        delivery.deliver(timezone.now, lambda player: 0)
    finally:
        connection.close()


@pytest.mark.django_db(transaction=True)
def test_a_service_that_hangs_holds_up_no_other(settings, monkeypatch, ann, phone):
    monkeypatch.setattr(delivery, "PATIENCE_SECONDS", sys.maxsize)
    monkeypatch.setattr(delivery, "MOST_TO_A_SERVICE", 2)
    monkeypatch.setattr(delivery, "MOST_AT_ONCE", 3)
    with ThreadPoolExecutor() as worker, PushService() as silent:
        settings.PUSH_ORIGINS += [silent.origin]
        bob = make_user()
        stuck = [silent.subscribe(visitor(bob)) for _ in range(4)]
        for device in stuck:
            device.answer(HANG)
        tell(bob)
        sweep = worker.submit(send_and_close)
        wait_until(lambda: sum(len(one.requests) for one in stuck) == 2, "two to hang")
        tell(ann)
        wait_until(lambda: phone.inbox, "the push to the service that works")
        assert not sweep.done()
        silent.may_hang_up.set()
        sweep.result()


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_each_push_once(service):
    players = [make_user() for _ in range(10)]
    devices = [service.subscribe(visitor(player)) for player in players]
    for player in players:
        tell(player)
    race(send, send)
    assert [len(device.requests) for device in devices] == [1] * 10
