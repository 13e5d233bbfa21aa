"""Whole journeys between people, by clicking."""

import random

from playwright.sync_api import expect

from games.models import Match
from ratings.models import Rating
from tests.browser.lobby.company import ON_A_PHONE, match_on, playing_along
from tests.browser.table_page import part, play_until
from tests.support.matches import make_user, play_randomly, reload
from tests.support.programs import wait_until


def test_two_accounts_play_all_fives_to_a_rated_result_and_into_a_rematch(new_page):
    players = [make_user(), make_user()]
    pages = [new_page(player, **ON_A_PHONE) for player in players]
    for page in pages:
        page.goto("/lobby/")
        page.get_by_role("checkbox", name="Duel").uncheck()
        page.get_by_role("checkbox", name="All Fives").check()
        page.get_by_role("button", name="Find a Match").click()
    match = match_on(pages[0])
    first_url = pages[0].url

    spectator = new_page(**ON_A_PHONE)
    spectator.goto("/lobby/")
    spectator.get_by_role("link", name="Watch").click()
    expect(spectator).to_have_url(first_url)
    expect(pages[0].locator(".held")).to_have_count(7)
    expect(spectator.locator(".held")).to_have_count(0)
    spectator.close()

    play_until(pages, lambda page: match.moves.values("seat").distinct().count() == 2)
    play_randomly(match, random.Random(0))
    ratings = Rating.objects.filter(user__in=players).order_by("elo")
    assert list(ratings.values_list("game", "elo", "trophies")) == [
        ("all-fives", 1184, 0),
        ("all-fives", 1216, 30),
    ]

    part(pages[0], "rematch").click()
    pages[1].get_by_role("button", name="Accept rematch").click()
    for page in pages:
        expect(page).not_to_have_url(first_url)
        expect(page.locator(".held")).to_have_count(7)
    rematch = Match.objects.get(seats__user=players[0], ended_at=None)
    assert sorted(seat.series_wins for seat in rematch.seat_list) == [0, 1]


def test_a_train_match_with_an_invited_guest_goes_on_when_they_leave(new_page, site):
    host, guest = new_page(player := make_user(), **ON_A_PHONE), new_page(**ON_A_PHONE)
    host.goto("/")
    host.get_by_label("Mexican Train").check()
    host.get_by_role("button", name="Play with friends").click()
    host.get_by_text("Change the rules").click()
    host.get_by_label("15 seconds").filter(visible=True).check()
    host.get_by_role("button", name="Use these rules").click()
    expect(host.locator(".waiting .cluster")).to_contain_text("15 seconds a turn")
    guest.goto(host.get_by_label("Link to this table").input_value())
    guest.get_by_role("button", name="Join as a guest").click()
    expect(host.get_by_role("list", name="Seats")).to_contain_text("Guest")
    host.get_by_role("button", name="Start with computers").click()
    match = match_on(host)
    host.close()
    assert (len(match.people), match.rated) == (2, False)

    with playing_along(site, match, [player]):
        expect(guest.locator(".held")).to_have_count(15)
        part(guest, "resign").click()
        part(guest, "resign-now").click()
        expect(part(guest, "reclaim")).to_be_visible()
        guest.close()
        moves = match.moves.count()
        wait_until(lambda: match.moves.count() > moves + 6, "the others to play on")
    assert (reload(match).is_live, len(reload(match).people)) == (True, 1)
