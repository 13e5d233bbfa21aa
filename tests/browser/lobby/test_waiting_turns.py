"""Counting the turns that wait, going from one to the next, and reminding others of theirs."""

import random
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Kind
from games.services import endings
from tests.browser.audit import audit
from tests.browser.lobby.company import ON_A_PHONE, set_hidden
from tests.browser.table_page import open_table, part, play_turn
from tests.support.matches import deal, make_guest, make_user, new_match, play_randomly, reload
from tests.support.programs import wait_until

NO_COUNT = re.compile(r"^[^(]")
#: A headless browser has neither a badge nor a share sheet.
INSTALLED = """
  navigator.setAppBadge = async (count) => { window.badge = count };
  navigator.share = async (what) => { window.shared = what };
"""


def match_of(*people, game="draw"):
    """The first of them is on turn. It starts late, so that nobody is away, and played for."""
    late, options = timezone.now() + timedelta(hours=1), {"clocked": False, "keep_order": True}
    return deal(new_match(game, people, kind=Kind.PRIVATE, now=late, **options))


def take_turn(match):
    seat = reload(match).state.turn
    play_randomly(match, random.Random(1), until=lambda match: match.state.turn != seat)


def expect_count(page, count):
    expect(page).to_have_title(re.compile(rf"^\({count}\) ") if count else NO_COUNT)
    assert page.evaluate("badge") == count


@pytest.mark.parametrize("make_player", [make_guest, make_user])
def test_a_hidden_tab_keeps_count_without_being_on_the_site(new_page, make_player):
    ana, ben = make_player(), make_user()
    own, theirs = match_of(ana, ben), match_of(ben, ana)
    page = new_page(ana)
    page.add_init_script(INSTALLED)
    page.goto("/rules/duel/")
    expect_count(page, 1)
    wait_until(ana.connections.exists, "the page to listen")
    set_hidden(page, True)
    take_turn(theirs)
    expect_count(page, 2)
    wait_until(lambda: not ana.connections.exists(), "the player to be off the site")
    for match, left in ((own, 1), (theirs, 0)):
        endings.resign(match.id, ben.pk, timezone.now())
        expect_count(page, left)


def test_one_tap_leads_from_a_move_to_the_next_match_and_nothing_shifts(new_page):
    ana, ben = make_guest(), make_user("W" * 20)
    first, second = match_of(ana, ben), match_of(ben, ana)
    page = new_page(ana, **ON_A_PHONE)
    page.add_init_script(INSTALLED)
    open_table(page, first)
    expect(page).to_have_title(re.compile(r"^\(1\) ● Your turn · Draw"))
    onward, prompt = page.get_by_role("link", name="Next match"), page.locator(".prompt")
    place = prompt.bounding_box()
    expect(part(page, "remind")).to_be_hidden()
    play_turn(page)
    expect_count(page, 0)
    expect(onward).to_be_hidden()

    part(page, "remind").click()
    words = "It’s your turn in our match of Draw Dominoes."
    assert page.evaluate("shared") == {"text": words, "url": page.url}
    take_turn(second)
    expect(onward).to_be_visible()
    expect_count(page, 1)
    assert prompt.bounding_box() == place
    audit(page)
    onward.click()
    expect(page).to_have_url(re.compile(second.id))


def test_home_follows_a_match_to_its_result_which_leads_to_the_next(new_page, site):
    ana, ben = make_guest(), make_user()
    ending, other = match_of(ben, ana), match_of(ana, ben, game="mexican-train")
    permissions = ["clipboard-read", "clipboard-write"]
    page = new_page(ana, permissions=permissions, timezone_id="Asia/Tokyo", **ON_A_PHONE)
    page.add_init_script("delete Navigator.prototype.share")
    page.goto("/")
    row = page.get_by_role("link", name="Continue Draw Dominoes")
    expect(row).to_contain_text(f"{ben.username}’s turn since")
    audit(page)
    page.get_by_role("button", name=f"Remind {ben.username}").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == site.url + ending.get_absolute_url()
    take_turn(ending)
    expect(row).to_contain_text("Your turn since")
    expect(row).not_to_contain_text("UTC")
    expect(page.get_by_text("2 matches are waiting for you.")).to_be_visible()
    expect(page.locator("#to-turn")).to_have_attribute("href", other.get_absolute_url())

    endings.resign(ending.id, ben.pk, timezone.now())
    result = page.get_by_role("link", name="See how Draw Dominoes ended")
    expect(result).to_be_visible()
    table = open_table(page.context.new_page(), ending)
    onward = part(table, "summary").get_by_role("link", name="Next match")
    expect(onward).to_be_visible()
    expect(result).to_have_count(0)
    onward.click()
    expect(table).to_have_url(re.compile(other.id))
