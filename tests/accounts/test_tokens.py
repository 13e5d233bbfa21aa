"""Making tokens, what they open, and what ends them."""

import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.core import serializers
from django.core.management import call_command
from django.test import Client
from django.urls import get_resolver, resolve
from django.utils import timezone

from accounts import recovery, tokens
from accounts.models import Token
from dominoes_site.account_data.closing import close_account
from dominoes_site.moderation import actions
from games.models import Kind, Match
from lobby.models import Table
from tests.dominoes_site.club.test_members_only import paths_of
from tests.support.accounts import choose_password, visitor
from tests.support.bots import make_bot, program, token_for
from tests.support.matches import PASSWORD, make_user, new_match

pytestmark = pytest.mark.django_db

ME = "/api/v1/me/"
NEW = "quite another phrase"


def make(client, **form):
    page = client.post("/accounts/tokens/", {"name": "Laptop", "password": PASSWORD} | form)
    return next(iter(re.findall(r"dom_[A-Za-z0-9]+", page.text)), None)


def error_of(answer):
    return answer.status_code, answer.json()["error"]["code"]


@pytest.fixture
def ann():
    return make_user("ann")


def test_a_token_is_shown_once_stored_hashed_and_listed_with_its_last_use(ann):
    browser = visitor(ann)
    token = make(browser, name="  <b>My\n laptop ")
    assert token[4:] not in serializers.serialize("json", Token.objects.all())
    listing = browser.get("/accounts/tokens/").text
    assert "&lt;b&gt;My laptop" in listing
    assert "Never used." in listing
    assert token not in listing
    answer = program(token).get(ME)
    assert answer.json() == {"username": "ann", "bot": False, "playing": []}
    assert "no-store" in answer["Cache-Control"]
    assert not answer.cookies
    assert "Last used" in browser.get("/accounts/tokens/").text


def test_a_token_takes_the_password_and_an_account_has_only_so_many(ann):
    browser = visitor(ann)
    assert make(browser, password="wrong") is None
    for _ in range(tokens.MOST_AN_ACCOUNT):
        token_for(ann)
    assert make(browser) is None
    assert ann.tokens.count() == tokens.MOST_AN_ACCOUNT


def test_a_form_sent_twice_makes_one_token_but_never_brings_a_revoked_one_back(ann):
    browser = visitor(ann)
    first = make(browser, seed="abc")
    assert make(browser, seed="abc") == first
    browser.post(f"/accounts/tokens/{ann.tokens.get().pk}/revoke/")
    assert make(browser, seed="abc") not in (None, first)
    assert program(first).get(ME).status_code == 401


def test_nobody_revokes_the_token_of_another(ann):
    token = token_for(ann)
    visitor(make_user()).post(f"/accounts/tokens/{ann.tokens.get().pk}/revoke/")
    assert program(token).get(ME).status_code == 200


def change_password(account):
    form = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    visitor(account).post("/accounts/password/change/", form)


def reset_password(account):
    link = actions.make_reset_link(account, actions.Decision(None, "Asked", timezone.now()))
    choose_password(Client(), link, NEW)


def use_recovery_code(account):
    visitor(account).post("/accounts/recovery-code/", {"password": PASSWORD, "seed": "s"})
    form = {"code": recovery.code_from("s", account), "password1": NEW, "password2": NEW}
    Client().post("/accounts/password/recover/", form)


def run_the_command(account):
    with patch("getpass.getpass", return_value=NEW):
        call_command("changepassword", account.username)


def ban_and_unban(account):
    decision = actions.Decision(None, "Rude", timezone.now())
    actions.ban(account, decision.at + timedelta(days=1), decision)
    assert make(visitor(account)) is None
    actions.unban(account, decision)


def close(account):
    close_account(account, timezone.now())


@pytest.mark.parametrize(
    "end",
    [
        change_password,
        reset_password,
        use_recovery_code,
        run_the_command,
        ban_and_unban,
        close,
    ],
)
def test_what_ends_every_token(ann, end):
    client, anothers = program(token_for(ann)), program(token_for(make_user()))
    end(ann)
    assert error_of(client.get(ME)) == (401, "authentication_failed")
    assert not ann.tokens.exists()
    assert anothers.get(ME).status_code == 200


@pytest.mark.parametrize("header", ["Bearer", "Bearer dom_wrong", "bearer é\0", ""])
def test_without_a_good_token_the_answer_is_a_401(client, header):
    answer = client.get(ME, headers={"Authorization": header})
    assert answer.status_code == 401
    assert answer["WWW-Authenticate"].startswith("Bearer")
    assert answer.json()["error"]["message"]


def test_a_proxys_own_authorization_is_ignored(ann):
    assert visitor(ann).get(ME, headers={"Authorization": "Basic YTpi"}).status_code == 200


def test_an_accounts_tokens_share_one_rate_limit(ann, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"token": (2, 60)}
    answers = [program(token_for(ann)).get(ME) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert error_of(answers[-1]) == (429, "throttled")
    assert int(answers[-1]["Retry-After"]) > 0


@pytest.mark.parametrize(("members_only", "is_bot"), [(False, False), (True, True)])
def test_a_token_opens_only_what_is_listed(settings, members_only, is_bot):
    settings.MEMBERS_ONLY = members_only
    settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, (10_000, 60))
    owner = make_user("zebedee", is_bot=is_bot, is_staff=True, is_superuser=True)
    good, bad, opened = program(token_for(owner)), program("dom_wrong"), set()
    # Not even with a session beside it.
    good.force_login(owner)
    for path in set(paths_of(get_resolver().url_patterns, {"app_label": "accounts"})):
        for method in ("get", "post"):
            assert error_of(getattr(bad, method)(path)) == (401, "authentication_failed"), path
            answer = getattr(good, method)(path)
            assert "no-store" in answer["Cache-Control"], path
            if answer.status_code != 403:
                opened.add((method, resolve(path).view_name if "/api/" not in path else "api"))
            if not path.startswith(ME) and not answer.streaming:
                assert "zebedee" not in answer.text, path
    forms = {("post", f"lobby:{name}") for name in ("challenge", "join", "decline", "leave")}
    pages = {("get", name) for name in ("home", "lobby:index", "lobby:table", "games:match")}
    assert opened == {("get", "api"), ("post", "api")} | (forms | pages if is_bot else set())


@pytest.mark.parametrize("members_only", [False, True])
def test_a_bot_accepts_declines_and_is_told_of_a_refusal(settings, members_only):
    settings.MEMBERS_ONLY = members_only
    client = program(token_for(make_bot("robot")))

    def challenge():
        visitor(make_user()).post("/players/robot/challenge/", {"game": "duel"})
        return Table.objects.get(status="open").get_absolute_url()

    declined = challenge()
    assert client.post(declined + "decline/").status_code == 302
    refusal = client.post(declined + "join/")
    assert error_of(refusal) == (409, "refused")
    assert refusal.json()["error"]["message"] == "That table was cancelled."
    joined = client.post(challenge() + "join/", follow=True)
    match = Match.objects.get()
    assert (joined.status_code, joined.redirect_chain) == (200, [(match.get_absolute_url(), 302)])
    assert client.get(ME).json() == {"username": "robot", "bot": True, "playing": [match.id]}
    assert error_of(client.post("/tables/nothing/join/")) == (404, "not_found")
    bad = client.post(f"/players/{make_user().username}/challenge/", {"game": "chess"})
    assert (error_of(bad), list(bad.json()["error"]["fields"])) == ((400, "invalid"), ["game"])


def test_only_an_account_that_has_never_played_becomes_a_bot(ann):
    def becomes_bot(account, password=PASSWORD):
        visitor(account).post("/accounts/bot/", {"password": password})
        account.refresh_from_db()
        return account.is_bot

    veteran = make_user()
    new_match(people=[veteran, make_user()], kind=Kind.PRIVATE)
    assert not becomes_bot(veteran)
    assert "This account has played" in visitor(veteran).get("/accounts/bot/").text
    visitor(ann).post("/lobby/find/", {"game": "duel"})
    assert not becomes_bot(ann, "wrong")
    assert ann.bookings.exists()
    assert becomes_bot(ann)
    assert not ann.bookings.exists()
