"""A page that is left open goes on telling the truth."""

from django.utils import timezone
from playwright.sync_api import expect

from games.engine import GAMES
from games.models import Attempt
from games.puzzles.shelves import day_of
from games.services import endings
from lobby.services import asking, joining
from lobby.services.joining import Setup
from lobby.tournaments.services import entering, organising
from tests.browser.accounts import sign_up
from tests.browser.audit import audit
from tests.browser.lobby.company import A_MATCH, ON_A_PHONE
from tests.browser.lobby.test_family import press
from tests.browser.table_page import open_table, part
from tests.support.matches import deal, make_guest, make_user, new_match
from tests.support.tournaments import make_tournament

SETUP = Setup(GAMES["duel"], "", None)


def test_the_banner_follows_a_challenge_a_tournament_and_a_match(new_page):
    ana, ben, now = make_user(), make_user(), timezone.now()
    page = new_page(ana, **ON_A_PHONE)
    page.goto("/leaderboards/duel/?q=a")
    banner = page.locator("#banner")
    asking.decline(ben, asking.challenge(ana, ben, SETUP, now).pk)
    expect(banner).to_contain_text("declined your challenge")
    audit(page)
    with page.expect_navigation(url="**/leaderboards/duel/?q=a"):
        press(page, "OK")
    tournament = make_tournament(ben)
    entering.enter(ana, tournament.pk, now)
    expect(banner).to_contain_text("You are in Friday")
    organising.cancel(tournament.pk, now)
    expect(banner).to_contain_text("Friday was cancelled")

    match = deal(new_match(people=[ana, ben]))
    page.goto("/")
    expect(page.get_by_role("link", name="Continue Duel")).to_be_visible()
    endings.resign(match.id, ben.pk, now)
    expect(banner).not_to_contain_text("under way")
    expect(page.get_by_role("link", name="Continue Duel")).to_have_count(0)


def test_tabs_that_were_open_before_a_sign_in_still_work(new_page):
    lobby = new_page()
    home, other = lobby.context.new_page(), lobby.context.new_page()
    lobby.goto("/lobby/")
    home.goto("/")
    sign_up(other, "newcomer")
    expect(lobby.get_by_role("button", name="newcomer")).to_be_visible()
    press(home, "Start practice")
    expect(home).to_have_url(A_MATCH)


def test_play_again_is_offered_to_whoever_is_still_at_the_result(new_page):
    ana, ben, now = make_guest(), make_guest(), timezone.now()
    table = joining.open_private_table(ana, SETUP, now)
    match = deal(joining.join_table(ben, table.pk, now))
    endings.resign(match.id, ben.pk, now)
    first, second = (open_table(new_page(one, **ON_A_PHONE), match) for one in (ana, ben))
    first.get_by_role("link", name="Back to the table").click()
    press(first, "Play again")
    expect(part(second, "next-note")).to_contain_text("is waiting at the table to play again")
    with first.expect_navigation(url=A_MATCH):
        press(second, "Play again")
    expect(second).to_have_url(first.url)


def test_a_solved_daily_puzzle_is_looked_at_afresh_after_midnight(new_page):
    player, now = make_user(), timezone.now()
    solved = {"shelf": "daily", "solved": True, "changed_at": now}
    Attempt.objects.create(user=player, number=day_of(now), **solved)
    page = new_page(player)
    page.clock.install()
    for path in ("/", "/puzzles/"):
        page.goto(path)
        with page.expect_navigation():
            page.clock.fast_forward("24:01:00")
