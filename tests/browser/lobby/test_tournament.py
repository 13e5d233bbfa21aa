"""A club's Partners evening, from the link to the podium."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.blocks import block, unblock
from accounts.models import User
from games import store
from games.models import Ruling
from games.services import dealing
from games.services.changes import changing
from lobby.tournaments import queries
from lobby.tournaments.models import Tournament
from lobby.tournaments.services import entering, organising
from tests.browser.audit import audit
from tests.browser.lobby.company import ON_A_PHONE, match_on, playing_along, set_hidden
from tests.browser.table_page import match_is_over, play_until, set_options
from tests.support.matches import make_user
from tests.support.programs import wait_until
from tests.support.tournaments import Evening


def enter_pair(tournament, first, second):
    one, other = make_user(first), make_user(second)
    entering.enter(one, tournament.id, timezone.now())
    invitation = queries.side_of(one, tournament).invitation
    entering.enter(other, tournament.id, timezone.now(), invitation=invitation)


def run_out_of_time(match, present):
    for seat in present:
        dealing.mark_ready(match.id, seat.user_id, timezone.now(), None, "")
    with changing(match.id, timezone.now()) as match:
        match.deadline = timezone.now()


def test_a_partners_evening_with_a_guest_a_bye_and_a_no_show(site, new_page):
    organiser = new_page(make_user("olga"), expected_errors=["400"], reduced_motion="reduce")
    organiser.goto("/tournaments/new/")
    organiser.fill("[name=name]", "Friday pairs")
    organiser.check("[name=game][value=partners]")
    organiser.click("summary:has-text('House rules')")
    organiser.fill("[name=target]", "1")
    organiser.select_option("[name=rounds]", "2")
    organiser.fill("[name=starts_at]", "2020-01-01T19:00")
    organiser.click("text=Make the tournament")
    expect(organiser.get_by_role("alert")).to_contain_text("Start time")
    audit(organiser)
    organiser.fill("[name=starts_at]", "")
    organiser.click("text=Make the tournament")
    link = organiser.input_value("#link")
    tournament = Tournament.objects.get()

    guest = new_page(**ON_A_PHONE)
    set_options(guest, autoPass=False)
    guest.goto(link)
    guest.fill("#name", "Zoë")
    guest.click("#join")
    invitation = guest.input_value("#partner-link").partition("?partner=")[2]
    entering.enter(make_user("ana"), tournament.id, timezone.now(), invitation=invitation)
    enter_pair(tournament, "ben", "cy")
    for name in ("dee", "eve"):
        entering.enter(make_user(name), tournament.id, timezone.now())
    expect(guest.locator("#partner")).to_have_text("Your partner is ana.")
    # Blocks leave chance no say: the third pair can meet nobody, and so has the bye.
    dee, ana, ben = (User.objects.get(username=name) for name in ("dee", "ana", "ben"))
    block(dee, ana)
    block(dee, ben)

    # The guest is called from another page, in a tab that is hidden.
    guest.goto("/rules/partners/")
    set_hidden(guest, True)
    organiser.click("#start")
    match = match_on(guest)
    expect(organiser.locator("#table-2")).to_contain_text("Bye")
    others = [seat.user for seat in match.seat_list if not seat.user.is_guest]
    with playing_along(site, match, others):
        play_until(guest, match_is_over)
    expect(guest.locator("[data-part=rematch]")).to_be_hidden()
    guest.click("text=Back to the standings")
    expect(guest.locator("#next-opponent")).to_be_visible()
    expect(guest.locator("#standings tr[aria-current]")).to_contain_text("Zoë Guest & ana")
    audit(guest)

    # In the second round the third pair stays away, and the guest's has the bye.
    unblock(dee, ben)
    organiser.click("#start")
    second = tournament.pairings.filter(round=2, match__isnull=False)
    wait_until(second.exists, "the second round")
    match = store.load(second.get().match_id)
    run_out_of_time(match, [seat for seat in match.seat_list if seat.name in ("ben", "cy")])

    expect(guest.locator("#table-1")).to_contain_text("No-show")
    # Whoever won the first match has two points, and the other two pairs one each.
    first = store.load(tournament.pairings.get(round=1, table=1).match_id)
    champion = next(seat.name for seat in first.seat_list if seat.outcome == "win")
    for page in (guest, organiser):
        expect(page.locator(".podium [data-rank='1']")).to_contain_text(champion)
        expect(page.locator(".podium [data-rank='1']")).to_contain_text("Points: 2")
    expect(guest.locator("#own")).to_contain_text("Your final rank is")


@pytest.mark.parametrize("month", [1, 7])
def test_repeat_keeps_the_hour_in_summer_and_winter_and_open_pages_follow(site, new_page, month):
    evening = Evening(rounds=1).start()
    last = datetime(2020, month, 15, 19, 30, tzinfo=(zone := ZoneInfo("America/New_York")))
    Tournament.objects.filter(pk=evening.id).update(starts_at=last)
    first, second = evening.tournament.pairings.all()
    for pairing in (first, second):
        organising.set_result(evening.id, pairing.pk, Ruling.FIRST, [0, 0], timezone.now())
    organiser, player = new_page(evening.organiser, timezone_id=zone.key), new_page(**ON_A_PHONE)
    for page in (organiser, player):
        page.goto(evening.url)
    organiser.click("#repeat")
    expect(organiser.locator("#starts-at")).to_have_value(re.compile("T19:30$"))
    organiser.dblclick("#make-next")
    player.click("#to-season")
    made = evening.tournament.season.latest
    assert (made.number, f"{made.starts_at.astimezone(zone):%a %H:%M}") == (2, "Wed 19:30")

    organising.set_result(evening.id, first.pk, Ruling.DRAW, [0, 0], timezone.now())
    expect(player.locator("#standings td strong")).to_have_text(["1", "0.5", "0.5", "0"])
    player.goto(evening.url)
    expect(player).to_have_url(made.get_absolute_url())


def test_a_deputys_controls_come_and_go_on_the_page_that_they_have_open(site, new_page):
    evening = Evening()
    page = new_page(deputy := evening.players[0])
    page.goto(evening.url)
    organising.name_deputy(evening.tournament, deputy, timezone.now())
    expect(page.locator("#organising")).to_contain_text("You are the deputy")
    organising.name_deputy(evening.tournament, None, timezone.now())
    expect(page.locator("#organising")).to_be_hidden()
