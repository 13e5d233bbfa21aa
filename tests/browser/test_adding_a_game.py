"""One rules class and one catalogue entry make a game that can be played from the home page."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import match_is_over, part, play_until, set_options
from tests.support.programs import ROOT
from tests.support.site import Site

SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.bergen.settings"}


@pytest.fixture(scope="module")
def site():
    with Site(**SETTINGS) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.mark.parametrize(("level", "hand"), [("Easy", None), ("Medium", "5")])
def test_bergen_is_played_from_home_to_its_replay(new_page, level, hand):
    page = new_page(reduced_motion="reduce")
    set_options(page, fast=True, autoPass=False)
    page.goto("/")
    page.get_by_role("radio", name="Bergen").check()
    expect(page.get_by_role("radio", name="Expert")).to_have_count(0)
    page.get_by_role("radio", name=level).check()
    page.locator(".house-rules:visible summary").click()
    page.locator("#play-bergen-target").fill("4")
    if hand:
        page.locator("#play-bergen-hand").fill(hand)
    page.get_by_role("button", name="Start practice").click()

    expect(page.locator(".held")).to_have_count(5 if hand else 7)
    expect(page.locator(".seat").last).to_contain_text(level)
    expect(part(page, "pile")).to_be_visible()
    part(page, "hint").click()
    expect(page.locator(".held.is-hinted")).to_have_count(1)
    play_until(page, match_is_over)
    expect(page.get_by_role("link", name="Review")).to_have_count(0)

    result = part(page, "headline").inner_text()
    page.get_by_role("link", name="Replay").click()
    expect(page.get_by_role("link", name="Round 1 is dealt")).to_be_visible()
    part(page, "last").click()
    expect(part(page, "headline")).to_have_text(result)


def test_bergen_has_its_rules_page_and_its_place_in_the_lobby(new_page):
    page = new_page()
    page.goto("/rules/bergen/")
    expect(page.get_by_role("article")).to_contain_text("both ends alike")
    page.goto("/lobby/")
    expect(page.locator(".lobby")).to_contain_text("Bergen")
    page.goto("/")
    page.get_by_role("radio", name="Bergen").check()
    page.get_by_role("button", name="Play with friends").click()
    expect(page.locator(".badge").first).to_have_text("Bergen")


@pytest.mark.parametrize(
    "command",
    [
        "makemigrations --check --dry-run",
        "arena medium easy --game=bergen --matches=8",
        "loadtest --game=bergen --matches=1 --seconds=0.5",
    ],
)
def test_bergen_needs_no_migration_and_enters_the_arena_and_the_load_test(site, command):
    run = [sys.executable, ROOT / "manage.py", *command.split()]
    done = subprocess.run(run, env=site.environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
