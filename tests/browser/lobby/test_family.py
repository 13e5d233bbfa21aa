"""Evenings at a private table, by clicking."""

import random
import re
from datetime import timedelta

from django.db.models import F
from playwright.sync_api import expect

from games.models import Match, Process, Seat
from tests.browser.audit import audit, sideways_scroll
from tests.browser.table_page import PHONE, part, play_until, round_is_over, set_options
from tests.support.matches import make_user, play_randomly, reload
from tests.support.programs import wait_until

A_MATCH = re.compile(r"/matches/\w+/$")
ON_A_PHONE = PHONE | {"reduced_motion": "reduce"}


def press(page, name):
    page.get_by_role("button", name=name).click()


def seat_row(page, number):
    return page.get_by_role("list", name="Seats").locator("> li").nth(number)


def invite(page, game, **house_rules):
    page.goto("/")
    page.get_by_role("radio", name=game).check()
    if house_rules:
        page.locator(".house-rules summary:visible").click()
    for name, value in house_rules.items():
        field = page.locator(f".house-rules [name={name}]:visible")
        is_menu = field.evaluate("(field) => field.tagName") == "SELECT"
        (field.select_option if is_menu else field.fill)(str(value))
    press(page, "Play with friends")
    return page.get_by_label("Link to this table").input_value()


def sit(page, link, name, seat=None):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    if seat is None:
        press(page, "Join as a guest")
    else:
        seat_row(page, seat).get_by_role("button", name="Sit here").click()
    expect(page.get_by_role("heading", name="You have a seat")).to_be_visible()


def match_on(page):
    expect(page).to_have_url(A_MATCH)
    matches = Match.objects.filter(pk=page.url.split("/")[-2])
    matches.update(pace="fast", revision=F("revision") + 1)
    return reload(matches.get())


def let_pass(match, time):
    """Move all that is stored of a match into the past."""
    fields = ("created_at", "changed_at", "wait_began_at", "deadline", "due_at")
    earlier = {name: F(name) - time for name in fields}
    Match.objects.filter(pk=match.pk).update(**earlier, revision=F("revision") + 1)
    Seat.objects.filter(match=match).update(absent_since=F("absent_since") - time)


def test_six_play_a_round_and_play_on_a_day_and_a_restart_later(new_page, site):
    host = new_page(make_user(), **ON_A_PHONE)
    link = invite(host, "Mexican Train", seats=6, set="double-nine")
    guests = [new_page(**ON_A_PHONE) for _ in range(4)]
    for guest, name in zip(guests, ("Abuela", "João", "Inés", "小明"), strict=True):
        sit(guest, link, name)
    expect(seat_row(host, 4)).to_contain_text("小明 (guest)")
    seat_row(host, 5).get_by_text("Change").click()
    audit(host)
    assert sideways_scroll(host) == []
    press(host, "Computer (Easy)")
    host.get_by_role("button", name="Start", exact=True).click()
    pages = [host, *guests]
    match = match_on(host)
    assert [seat.level for seat in match.seat_list] == [*[""] * 5, "easy"]
    for page in pages:
        expect(page.locator(".held")).to_have_count(match.rules.hand_size)
    play_until(pages, lambda page: reload(match).state.results, seconds=400)

    for page in pages:
        page.goto("about:blank")
    wait_until(lambda: all(seat.absent_since for seat in reload(match).people), "all to leave")
    site.stop()
    let_pass(match, timedelta(days=1))
    Process.objects.update(alive_at=F("alive_at") - timedelta(days=1))
    site.start()

    for page in pages:
        page.goto("/")
        page.get_by_role("link", name="Continue Mexican Train").click()
    moves = match.moves.count()
    play_until(pages, lambda page: match.moves.count() > moves + 6)
    match = reload(match)
    assert (match.is_live, match.state.round, len(match.people)) == (True, 2, 5)


def test_four_choose_partners_and_play_twice_from_one_link(new_page):
    pages = host, *guests = [new_page(**ON_A_PHONE) for _ in range(4)]
    for page in pages:
        set_options(page, autoPass=False)
    link = invite(host, "Partners")
    host.get_by_label("Your name").fill("Ana")
    press(host, "Save")
    for guest, name, seat in zip(guests, ("Cy", "Di", "Bo"), (2, 3, 1), strict=True):
        sit(guest, link, name, seat)

    wins = [0] * 4
    for evening in range(2):
        host.get_by_role("button", name="Start", exact=True).click()
        match = match_on(host)
        assert [seat.user.guest_name for seat in match.seat_list] == ["Ana", "Bo", "Cy", "Di"]
        expect(host.locator(".seat[data-seat='2']")).to_contain_text("Cy (guest)Partner")
        if evening == 0:
            play_until(pages, round_is_over)
        else:
            play_until(pages, lambda page, match=match: match.moves.count() >= 4)
        for seat in play_randomly(match, random.Random(evening)).state.winners:
            wins[seat] += 1
        host.get_by_role("link", name="Back to the table").click()
        expect(host.locator(".data-table td")).to_have_text(list(map(str, wins)))
        press(host, "Play again")
        expect(host).to_have_url(link)


def test_an_empty_chair_is_lent_and_then_given_back_by_a_link(new_page):
    host, guest = new_page(**ON_A_PHONE), new_page(**ON_A_PHONE)
    sit(guest, invite(host, "Partners"), "Abuela")
    press(host, "Start with computers")
    match = match_on(host)
    expect(guest.locator(".held")).to_have_count(7)
    guest.close()
    expect(part(host, "absence")).to_have_text("Abuela (guest) is away.")
    press(host, "Empty chairs")
    expect(part(host, "chairs")).to_contain_text("A computer can take this seat in")
    let_pass(match, timedelta(minutes=1))
    press(host, "Let a computer play")
    press(host, "Make a link to this seat")
    expect(part(host, "seat-link")).to_be_visible()
    audit(host)

    new_phone = new_page(**ON_A_PHONE)
    new_phone.goto(part(host, "seat-link").input_value())
    press(new_phone, "Take the seat")
    for page in (host, new_phone):
        expect(part(page, "regained")).to_contain_text("gave a seat to Abuela (guest)")
    wait_until(lambda: len(reload(match).people) == 2, "the computer to get up")


def test_a_challenge_arrives_on_an_open_page(new_page):
    asked = new_page(other := make_user(), **ON_A_PHONE)
    asked.goto("/rules/duel/")
    challenger = new_page(make_user(), **ON_A_PHONE)
    for answer in ("Decline", "Accept"):
        challenger.goto(other.get_absolute_url())
        challenger.get_by_role("link", name="Challenge").click()
        challenger.locator("#challenge-duel").get_by_label("60 seconds").check()
        challenger.wait_for_load_state()
        audit(challenger)
        press(challenger, "Send the challenge")
        press(asked, answer)
        if answer == "Decline":
            expect(challenger.get_by_role("heading", name="was declined")).to_be_visible()
            expect(asked).to_have_url("/rules/duel/")
    assert match_on(challenger).turn_seconds == 60
    expect(asked.locator(".held")).to_have_count(7)
