import json
import random

import pytest
from django.contrib.auth.hashers import make_password
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from accounts.blocks import block
from accounts.models import User
from dominoes_site.moderation import actions
from games.models import Kind
from games.sockets.base import SIGNED_OUT
from tests.browser.audit import audit_everywhere
from tests.browser.table_page import open_table
from tests.support.matches import PASSWORD, deal, make_user, new_match, play_randomly, reload
from tests.support.moderation import decision


def test_a_report_leads_to_a_ban(site, new_page):
    ann, cheat = make_user("ann"), make_user("cheat")
    reporter, cheater, desk = new_page(ann), new_page(cheat), new_page()
    actions.appoint(account_with_real_password("mod"), decision())
    desk.goto("/admin/")
    desk.fill("[name=login]", "mod")
    desk.fill("[name=password]", PASSWORD)
    desk.press("[name=password]", "Enter")
    expect(desk.get_by_role("heading", name="Overview")).to_be_visible()

    earlier = play_randomly(new_match(people=[ann, cheat]), random.Random(1))
    reporter.goto(earlier.get_absolute_url())
    reporter.get_by_role("link", name="Report").click()
    reporter.get_by_label("Cheating").check()
    reporter.get_by_label("What happened?").fill("<b>Knew my tiles</b>")
    audit_everywhere(reporter)
    reporter.get_by_role("button", name="Send report").click()
    expect(reporter.get_by_text("A moderator will look")).to_be_visible()

    desk.get_by_role("link", name="Report queue").click()
    expect(desk.get_by_text("<b>Knew my tiles</b>")).to_be_visible()
    desk.get_by_role("link", name=earlier.id).click()
    expect(desk.locator(".moves li")).to_have_count(earlier.moves.count())
    for section in ("Players", "Matches", "Farming", "Log", "Reports"):
        with desk.expect_navigation():
            desk.get_by_role("link", name=section, exact=True).first.click()
    desk.locator("#result_list tbody th a").click()
    desk.get_by_role("link", name="Ban and uphold").click()
    desk.get_by_label("Length").select_option(label="A week")
    desk.get_by_label("Reason").fill("Using <i>outside</i> help")

    # Without a clock, so that nothing but the ban can end it.
    live = deal(new_match(people=[ann, cheat], kind=Kind.PRIVATE, clocked=False))
    with site.table(live, ann) as opponent, site.table(live, cheat) as second_tab:
        open_table(cheater, live)

        desk.get_by_role("button", name="Ban and uphold").click()

        expect(desk.get_by_text("done, and logged")).to_be_visible()
        ended = opponent.until(lambda state: state["phase"] == "finished")
        assert (ended["winners"], ended["result"]["reason"]) == ([ended["seat"]], "removed")
        assert_signed_out(second_tab)
    expect(cheater.get_by_text("Reason: Using <i>outside</i> help")).to_be_visible()


def test_a_player_unblocks_downloads_and_closes(site, new_page):
    bea, other = account_with_real_password("bea"), make_user("W" * 30)
    block(bea, other)
    page = new_page(bea)
    page.goto("/settings/")
    audit_everywhere(page)
    page.get_by_role("button", name="Unblock").click()
    expect(page.get_by_text("You have unblocked")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download your data").click()
    assert json.loads(download.value.path().read_text())["account"]["username"] == "bea"

    page.get_by_role("link", name="Close your account").click()
    page.get_by_label("Password").fill(PASSWORD)
    audit_everywhere(page)
    practice = new_match("draw", [bea], kind=Kind.PRACTICE, clocked=False)
    with site.table(practice, bea) as other_device:
        other_device.next("state")
        page.get_by_role("button", name="Close my account").click()
        expect(page.get_by_text("Your account is closed")).to_be_visible()
        assert_signed_out(other_device)
    assert reload(practice).end_reason == "removed"


def account_with_real_password(username):
    """The running site does not accept the quick hash that other tests' accounts have."""
    password = make_password(PASSWORD, hasher="pbkdf2_sha256")
    return User.objects.create(username=username, password=password)


def assert_signed_out(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("nothing")
    assert closed.value.rcvd.code == SIGNED_OUT
