"""`dominoes bot` on a real site, set up as the manual says."""

import re
import sys

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import User
from games.models import Kind, Match
from games.services.changes import changing
from games.services.endings import stand_in
from tests.support.matches import PASSWORD, make_user, new_match, reload
from tests.support.player_programs import MANUALS_BOT, program
from tests.support.programs import ROOT, Server, free_port, wait_until
from tests.support.site import session_of, site_environment


class RunningBot(Server):
    def __init__(self, site, token, player):
        super().__init__()
        self.arguments, self.token = [f"{site.url}/lobby/", player, "--seconds=60"], token

    def command(self):
        return [sys.executable, ROOT / "manage.py", "bot", *self.arguments]

    def environment(self):
        return site_environment(DOMINOES_HOME=self.folder, DOMINOES_TOKEN=f"{self.token}\n")

    def is_ready(self):
        return "is online" in self.log_since_launch


def post(site, player, path, **fields):
    with site.browser() as browser:
        browser.cookies.set(settings.SESSION_COOKIE_NAME, session_of(player))
        return browser.post(path, data=fields)


def new_bot(site, is_bot=True):
    name, password = f"bot{User.objects.count()}", {"password": PASSWORD}
    with site.browser() as browser:
        twice = {"password1": PASSWORD, "password2": PASSWORD}
        browser.post("/accounts/signup/", data={"username": name, **twice})
        if is_bot:
            browser.post("/accounts/bot/", data=password)
        page = browser.post("/accounts/tokens/", data={"name": "laptop", **password})
    return User.objects.get(username=name), re.search(r"dom_\w{20,}", page.text)[0]


def challenge(site, bot, game, **choices):
    person = make_user()
    post(site, person, f"/players/{bot.username}/challenge/", game=game, **choices)
    matches = Match.objects.filter(seats__user=person)
    wait_until(matches.exists, "the challenge to be accepted")
    return person, matches.get()


def play(table, until=lambda state: state["result"]):
    answered = None
    while not until(state := table.next("state", seconds=60)):
        if state["version"] != answered and state["phase"] == "waiting":
            table.send("ready")
        elif state["version"] != answered and state["legal"]:
            table.move()
        answered = state["version"]
    return state


def test_it_plays_two_matches_at_once_through_a_restart_and_then_a_rematch(site):
    account, token = new_bot(site)
    with RunningBot(site, token, program(MANUALS_BOT)) as bot:
        games = [challenge(site, account, "duel", clock="off") for _ in range(2)]
        for person, match in games:
            with site.table(match, person) as table:
                play(table, until=lambda state: state["version"] >= 3)
        site.stop()
        wait_until(lambda: "does not answer" in bot.log, "the bot to notice")
        site.start()
        for person, match in games:
            with site.table(match, person) as table:
                assert play(table)["result"]["reason"] in ("went-out", "blocked")
                table.send("rematch", want=True)
                table.until(lambda state: state["rematch"]["url"])
        with site.table(reload(match).rematch, person) as table:
            assert play(table)["result"]["reason"] in ("went-out", "blocked")

        post(site, account, f"/accounts/tokens/{account.tokens.get().pk}/revoke/")
        assert bot.process.wait(60) == 1
        assert "The site refused the token" in bot.log
        assert f"Challenge it at {site.url}/players/{account.username}/\n" in bot.log
        assert "Traceback" not in bot.log
        assert token not in bot.log + site.log


def test_when_it_starts_it_takes_back_a_seat_that_a_computer_has_kept(site):
    (account, token), person = new_bot(site), make_user()
    match = new_match("partners", [person, account], kind=Kind.PRIVATE, keep_order=True)
    with changing(match.id, timezone.now()) as held:
        stand_in(held, held.seat_of(account.pk), timezone.now())
    with site.table(match, person), RunningBot(site, token, "easy"):
        wait_until(lambda: account in [seat.user for seat in reload(match).people], "its return")


@pytest.mark.parametrize(
    ("player", "reasons"),
    [("medium", ["score"]), (program("raise SystemExit(3)"), ["resigned"])],
    ids=["level", "broken program"],
)
def test_a_level_plays_on_the_clock_and_a_broken_program_resigns(site, player, reasons):
    account, token = new_bot(site)
    with RunningBot(site, token, player) as bot:
        person, match = challenge(site, account, "draw", clock="60", target="10")
        with site.table(match, person) as table:
            assert play(table)["result"]["reason"] in reasons
        assert ("as the program ended with status 3" in bot.log) == (player != "medium")


def test_what_keeps_it_from_starting_is_said(site, monkeypatch):
    nowhere = f"http://127.0.0.1:{free_port()}"
    for url, token, message in [
        (site.url, "", "Set DOMINOES_TOKEN"),
        (site.url, "dom_mistyped", "The site refused the token"),
        (site.url, new_bot(site, is_bot=False)[1], "is not a bot account"),
        (nowhere, "dom_any", "did not answer"),
        ("127.0.0.1:8000", "dom_any", "the site's whole address"),
    ]:
        monkeypatch.setenv("DOMINOES_TOKEN", token)
        with pytest.raises(CommandError, match=message):
            call_command("bot", url, "easy")
