import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.contrib.auth import get_user
from django.test import Client
from pytest_django.asserts import assertContains

from accounts import limits
from accounts.models import User
from dominoes_site.config.rate_limits import read_limits
from tests.support.accounts import choose_password, reset_link, sign_in, sign_up
from tests.support.faults import refusal_after
from tests.support.matches import PASSWORD, make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def clock(monkeypatch):
    """Stands still unless a test moves it."""
    now = [float(int(time.time()))]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def lock_out(name):
    client = Client()
    for port in range(8001, 8006):
        assertContains(sign_in(client, name, "guess", HTTP_HOST=f"testserver:{port}"), "correct")


@pytest.mark.slow
def test_a_club_of_sixty_gets_in_within_a_minute(client, clock):
    for number in range(60):
        name = f"member{number}"
        client.cookies.clear()
        assertContains(sign_up(client, name, password="short"), "too short")
        assert sign_up(client, name).status_code == 302
        client.cookies.clear()
        for _ in range(2):
            assertContains(sign_in(client, name, "a typo"), "not correct")
        assert sign_in(client, name).status_code == 302
        for game in ("duel", "draw"):
            assert client.post(f"/play/{game}/").status_code == 302


def test_guessing_stops_whatever_the_host_address_or_page(client, clock):
    make_user("ada")
    lock_out("ada")
    clock[0] += 60
    answer = sign_in(client, "ADA", REMOTE_ADDR="192.0.2.1")
    assertContains(answer, "Too many failed login attempts. Try again in 4 minutes.")
    assertContains(sign_up(client, "ada"), "already exists")
    assert get_user(client).is_anonymous
    clock[0] += 240
    assert sign_in(client, "ada").status_code == 302


def test_one_address_cannot_guess_at_many_accounts(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"wrong_password_address": (2, 60)}
    for name in (make_user().username, "nobody"):
        sign_in(client, name, "guess")
    assertContains(sign_in(client, make_user().username), "Too many failed")


def test_someone_who_is_locked_out_does_not_lock_out_their_neighbours(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"wrong_password_address": (6, 60)}
    lock_out(make_user("ada").username)
    for _ in range(3):
        sign_in(client, "ada")
    assert sign_in(client, make_user().username).status_code == 302


def known_browser(*names):
    client = Client()
    for name in names:
        sign_in(client, name)
        client.post("/accounts/logout/")
    return client


@pytest.mark.parametrize("limit", ["wrong_password", "wrong_password_address", "sign_in"])
def test_a_stranger_locks_out_no_browser_that_has_signed_in_before(settings, limit):
    make_user("ada"), make_user("bob")
    shared, bobs = known_browser("ada", "bob"), known_browser("bob")
    settings.RATE_LIMITS = settings.RATE_LIMITS | {limit: (4, 60)}
    for _ in range(5):
        sign_in(bobs, "ada", "guess")
    assert sign_in(bobs, "ada").status_code != 302
    assert sign_in(shared, "ada").status_code == 302


def test_a_browser_is_known_from_signing_up_and_after_a_new_password(client):
    sign_up(client, "ada")
    del client.cookies["sessionid"]
    (ada := User.objects.get()).set_password("six and five")
    ada.save()
    lock_out("ada")
    assert sign_in(client, "ada", "six and five").status_code == 302


def test_a_stranger_does_not_stop_a_signed_in_player_from_giving_the_password(client):
    client.force_login(make_user("ada"))
    lock_out("ada")
    assert client.post("/accounts/reauthenticate/", {"password": PASSWORD}).status_code == 302


def test_an_altered_cookie_is_a_strangers():
    ada, bob = make_user("ada"), make_user("bob")
    cookie = (client := known_browser("bob")).cookies["known_browser"]
    client.cookies["known_browser"] = cookie.value.replace(f".{bob.pk}:", f".{ada.pk}:")
    lock_out("ada")
    assertContains(sign_in(client, "ada"), "Too many failed")


def test_known_browsers_are_slowed_too_each_alone_and_all_together():
    make_user("ada")
    *guessers, last = (known_browser("ada") for _ in range(5))
    for client in guessers:
        for _ in range(5):
            assertContains(sign_in(client, "ada", "guess"), "not correct")
        assertContains(sign_in(client, "ada"), "Too many failed")
    assertContains(sign_in(last, "ada"), "Too many failed")


def test_a_reset_lets_a_new_browser_in_though_the_guessing_goes_on(client, mailoutbox):
    make_user("ada", email="ada@example.com")
    for _ in range(5):
        sign_in(client, "ada", "guess")
    assertContains(sign_in(client, "ada"), "Too many failed")
    client.post("/accounts/password/reset/", {"email": "ada@example.com"})
    choose_password(client, reset_link(mailoutbox[-1]), "six and five")
    lock_out("ada")
    assert sign_in(client, "ada", "six and five").status_code == 302


@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("/accounts/signup/", "sign_up"),
        ("/accounts/login/", "sign_in"),
        ("/accounts/reauthenticate/", "sign_in"),
        ("/accounts/email/", "change_email"),
        ("/accounts/password/change/", "change_password"),
        ("/accounts/password/reset/", "reset_password"),
        ("/accounts/password/reset/", "reset_password_address"),
        ("/accounts/password/reset/key/1-a/", "reset_password_address"),
        ("/play/duel/", "start_match"),
        ("/play/duel/", "start_match_address"),
        ("/settings/download/", "download_data"),
    ],
)
def test_every_refusal_says_truly_when_to_retry(client, settings, clock, path, limit):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {limit: (1, 100)}
    client.force_login(make_user())
    assert client.post(path).status_code != 429
    for seconds, left, words in ((0, "100", "2 minutes"), (99, "1", "1 second")):
        clock[0] += seconds
        refused = client.post(path)
        assertContains(refused, f"Try again in {words}.", status_code=429)
        assert refused["Retry-After"] == left
    assert client.get(path).status_code != 429
    clock[0] += 1
    assert client.post(path).status_code != 429


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 200),
        ("::ffff:192.0.2.1", "192.0.2.1", 429),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 200),
    ],
)
def test_ipv6_visitors_are_counted_by_their_network(client, settings, first, second, status):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"api": (1, 60)}
    client.get("/api/v1/games/", REMOTE_ADDR=first)
    assert client.get("/api/v1/games/", REMOTE_ADDR=second).status_code == status


def test_requests_that_arrive_together_cannot_slip_past():
    def guess(_):
        with suppress(limits.OverLimitError):
            return limits.spend(wrong_password=1)

    with ThreadPoolExecutor(8) as pool:
        assert sum(map(bool, pool.map(guess, range(200)))) == 5


def test_an_operator_changes_some_limits_and_keeps_the_rest(monkeypatch):
    monkeypatch.setenv("LIMITS", "sign_up=300/h, wrong_password=10/15m")
    read = read_limits("LIMITS")
    assert (read["sign_up"], read["wrong_password"]) == ((300, 3600), (10, 900))
    assert read["api"] == (120, 60)


@pytest.mark.parametrize("value", ["api", "api=5", "api=0/m", "api=5/0m", "api=5/y", "apy=5/m"])
def test_a_malformed_limit_stops_the_start_in_one_line(monkeypatch, value):
    monkeypatch.setenv("LIMITS", value)
    [line] = refusal_after(read_limits, "LIMITS").splitlines()
    assert line.startswith("Dominoes cannot start: LIMITS ")
