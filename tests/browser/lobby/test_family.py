"""Evenings at a private table, by clicking."""

import random
import re
from datetime import timedelta

from django.db.models import F
from playwright.sync_api import expect

from accounts.models import User
from games.models import Kind, Match, Process, Seat
from tests.browser.audit import audit
from tests.browser.lobby.company import A_MATCH, ON_A_PHONE, match_on, playing_along, set_hidden
from tests.browser.table_page import match_is_over, open_table, part, play_until, set_options
from tests.support.matches import make_guest, make_user, new_match, play_randomly, reload
from tests.support.programs import wait_until

#: Keeps what a hidden element says at the instant that it is shown.
KEEP_FIRST_WORDS = """(node) => new MutationObserver(() => {
  if (!node.hidden) window.firstWords ??= node.textContent;
}).observe(node, { attributeFilter: ["hidden"] })"""


def press(page, name):
    page.get_by_role("button", name=name).click()


def seat_row(page, number):
    return page.get_by_role("list", name="Seats").locator("> li").nth(number)


def invite(page, game, players=None, **house_rules):
    page.goto("/")
    page.get_by_role("radio", name=game).check()
    if players:
        page.get_by_role("radio", name=str(players), exact=True).check()
    if house_rules:
        page.locator(".house-rules summary:visible").click()
    for name, value in house_rules.items():
        field = page.locator(f".house-rules [name={name}]:visible")
        is_menu = field.evaluate("(field) => field.tagName") == "SELECT"
        (field.select_option if is_menu else field.fill)(str(value))
    press(page, "Play with friends")
    page.wait_for_url("**/tables/*/")
    return page.get_by_label("Link to this table").input_value()


def sit(page, link, name, seat=None):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    if seat is None:
        press(page, "Join as a guest")
    else:
        seat_row(page, seat).get_by_role("button", name="Sit here").click()
    expect(page.get_by_role("heading", name="You have a seat")).to_be_visible()


def let_pass(match, time):
    """Move all that is stored of a match into the past."""
    fields = ("created_at", "changed_at", "wait_began_at", "deadline", "due_at")
    earlier = {name: F(name) - time for name in fields}
    Match.objects.filter(pk=match.pk).update(**earlier, revision=F("revision") + 1)
    Seat.objects.filter(match=match).update(absent_since=F("absent_since") - time)


def sit_and_look_away(page, link, name, seat=None):
    """A new guest takes a seat from this browser, which then forgets them."""
    sit(page, link, name, seat)
    page.goto("about:blank")
    page.context.clear_cookies()
    return User.objects.get(guest_name=name, bookings__table=link.split("/")[-2])


def test_six_play_a_round_and_play_on_a_day_and_a_restart_later(new_page, site):
    host, phone = new_page(account := make_user(), **ON_A_PHONE), new_page(**ON_A_PHONE)
    link = invite(host, "Mexican Train", players=6, set="double-nine")
    others = [sit_and_look_away(phone, link, name) for name in ("João", "Inés", "小明")]
    sit(phone, link, "Abuela")
    expect(seat_row(host, 4)).to_contain_text("Abuela Guest")
    seat_row(host, 5).get_by_text("Change").click()
    audit(host)
    press(host, "Computer (Easy)")
    expect(seat_row(host, 5)).to_be_in_viewport()
    host.get_by_role("button", name="Start", exact=True).click()
    match = match_on(host)
    host.close()
    assert [seat.level for seat in match.seat_list] == [*[""] * 5, "easy"]
    with playing_along(site, match, [account, *others]):
        expect(phone.locator(".held")).to_have_count(match.rules.hand_size)
        play_until(phone, lambda page: reload(match).state.results)
        phone.goto("about:blank")

    wait_until(lambda: all(seat.absent_since for seat in reload(match).people), "all to leave")
    site.stop()
    let_pass(match, timedelta(days=1))
    Process.objects.update(alive_at=F("alive_at") - timedelta(days=1))
    site.start()

    phone.goto("/")
    phone.get_by_role("link", name="Continue Mexican Train").click()
    phone.wait_for_url(A_MATCH)
    later = match.moves.filter(pk__gt=match.moves.latest("pk").pk)
    with playing_along(site, match, [account, *others]):
        play_until(phone, lambda page: later.values("seat").distinct().count() == 6)
    match = reload(match)
    assert (match.is_live, match.state.round, len(match.people)) == (True, 2, 5)


def test_four_choose_partners_and_play_twice_from_one_link(new_page, site):
    host, phone = new_page(**ON_A_PHONE), new_page(**ON_A_PHONE)
    set_options(host, autoPass=False)
    link = invite(host, "Partners", target=1)
    host.get_by_label("Your name").fill("Anita")
    seat_row(host, 0).get_by_text("Change").click()
    expect(seat_row(host, 0)).to_contain_text("Anita Guest")
    seats = {"Cy": 2, "Di": 3, "Bo": 1}
    others = [sit_and_look_away(phone, link, name, seat) for name, seat in seats.items()]
    expect(host.get_by_role("button", name="Swap with Bo")).to_be_visible()
    host.get_by_label("Your name").fill("Ana")

    wins = [0] * 4
    for _ in range(2):
        host.get_by_role("button", name="Start", exact=True).click()
        match = match_on(host)
        assert [seat.user.guest_name for seat in match.seat_list] == ["Ana", "Bo", "Cy", "Di"]
        expect(host.locator(".seat[data-seat='2']")).to_contain_text("CyGuestPartner")
        with playing_along(site, match, others):
            play_until(host, match_is_over)
        for seat in reload(match).state.winners:
            wins[seat] += 1
        host.get_by_role("link", name="Back to the table").click()
        expect(host.locator(".data-table td")).to_have_text(list(map(str, wins)))
        press(host, "Play again")
        expect(host).to_have_url(link)


def test_a_hidden_page_gives_up_its_chair_which_is_lent_and_given_back_by_a_link(new_page):
    people = [make_guest(), make_user()]
    options = {"kind": Kind.PRIVATE, "clocked": False, "keep_order": True, "host_id": people[0].pk}
    match = new_match("partners", people, **options)
    play_randomly(match, random.Random(0), until=lambda match: match.state.turn == 0)
    host, friend = (new_page(person, **ON_A_PHONE) for person in people)
    set_options(host, autoPass=False)
    host.clock.install()
    for page in (host, friend):
        open_table(page, match)
    # Stopped, or a slow machine would add seconds of its own.
    host.clock.pause_at(host.evaluate("Date.now() / 1000 + 5"))
    set_hidden(host, True)
    host.clock.fast_forward(29_000)
    assert host.locator(".table").get_attribute("data-connection") != "resting"
    host.clock.fast_forward(1_000)
    expect(host.locator(".table")).to_have_attribute("data-connection", "resting")
    expect(part(friend, "absence")).to_have_text(f"{people[0].display_name} is away.")

    press(friend, "Empty chairs")
    expect(part(friend, "chairs")).to_contain_text(re.compile(r"can take this seat in \d+ seconds"))
    let_pass(match, timedelta(minutes=1))
    press(friend, "Let a computer play")
    part(friend, "seat-linking").evaluate(KEEP_FIRST_WORDS)
    press(friend, "Make a link to this seat")
    expect(part(friend, "seat-link")).to_be_visible()
    assert f"Send this only to {people[0].display_name}." in friend.evaluate("window.firstWords")
    audit(friend)

    new_phone = new_page(**ON_A_PHONE)
    new_phone.goto(part(friend, "seat-link").input_value())
    press(new_phone, "Take the seat")
    for page in (friend, new_phone):
        expect(part(page, "links-used")).to_contain_text("A link to the seat of")
    expect(part(new_phone, "played-out")).to_be_visible()
    expect(part(new_phone, "hand").locator(".tile")).to_have_count(0)
    audit(new_phone)

    host.clock.resume()
    set_hidden(host, False)
    expect(new_phone.locator("#link-ended")).to_be_visible()
    wait_until(lambda: len(reload(match).people) == 2, "the computer to get up")
    assert reload(match).seat_list[0].user == people[0]


def test_a_challenge_arrives_on_an_open_page(new_page):
    asked = new_page(other := make_user(), **ON_A_PHONE)
    asked.goto("/rules/duel/")
    challenger = new_page(make_user(), **ON_A_PHONE)
    for answer in ("Decline", "Accept"):
        challenger.goto(other.get_absolute_url())
        challenger.get_by_role("link", name="Challenge").click()
        challenger.locator("#challenge-duel").get_by_label("60 seconds").check()
        if answer == "Decline":
            challenger.wait_for_load_state()
            audit(challenger)
        press(challenger, "Send the challenge")
        press(asked, answer)
        if answer == "Decline":
            expect(challenger.get_by_role("heading", name="was declined")).to_be_visible()
            expect(asked).to_have_url("/rules/duel/")
    assert match_on(challenger).turn_seconds == 60
    expect(asked.locator(".held")).to_have_count(7)


def test_home_remembers_house_rules_and_opens_a_table_with_them(new_page):
    page = new_page(**ON_A_PHONE)
    page.goto("/")
    page.get_by_label("Draw Dominoes").check()
    summary = page.locator(".house-rules summary:visible")
    summary.click()
    page.locator("[name=target]:visible").fill("33")
    page.goto("/")
    expect(summary).to_have_text("House rules 1 changed")
    expect(page.locator("[name=target]:visible")).to_have_count(0)
    page.get_by_role("button", name="Play with friends").click()
    expect(page.locator(".waiting .cluster")).to_contain_text("33 points")
