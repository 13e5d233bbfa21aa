"""The big screen, on the club's wall and in a player's own tab."""

from django.utils import timezone
from playwright.sync_api import expect

from lobby.tournaments.services import entering, organising
from tests.browser.audit import audit
from tests.browser.lobby.company import ON_A_PHONE, match_on
from tests.support.matches import make_user
from tests.support.tournaments import make_tournament

PROJECTOR = {"viewport": {"width": 1280, "height": 480}}


def test_a_player_is_called_from_it_but_the_wall_stays_and_keeps_its_headings(site, new_page):
    olga, ana, ben, *_ = players = [make_user() for _ in range(12)]
    tournament = make_tournament(olga)
    for player in players:
        entering.enter(player, tournament.id, timezone.now())
    address = f"{tournament.get_absolute_url()}screen/"
    own, wall, kept = new_page(ana, **ON_A_PHONE), new_page(olga, **PROJECTOR), new_page(ben)
    for page in (own, wall, kept):
        page.goto(address)
    kept.click("#on-wall")
    expect(kept.locator("#screen-use")).to_have_count(0)
    audit(own)

    organising.start(tournament.id, timezone.now())
    assert match_on(own).seat_of(ana.pk)
    for page in (wall, kept):
        expect(page.locator("#standings")).to_be_visible()
        assert address in page.url

    wall.evaluate("document.getElementById('screen-standings').scrollTop = 1000")
    expect(wall.locator("#standings tbody tr").first).not_to_be_in_viewport()
    for heading in ("#standings-heading", "#standings thead"):
        expect(wall.locator(heading)).to_be_in_viewport(ratio=0.9)
