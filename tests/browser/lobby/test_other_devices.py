"""A guest on a second device, and a guest whose browser has forgotten them."""

from playwright.sync_api import expect

from games.models import Kind, Match
from tests.browser.audit import audit
from tests.browser.lobby.company import ON_A_PHONE
from tests.browser.lobby.test_family import press
from tests.browser.table_page import open_table, part, play_until, round_is_over
from tests.support.matches import deal, make_guest, make_user, new_match, reload
from tests.support.tournaments import make_tournament


def tiles_of(page):
    return part(page, "hand").locator(".tile")


def test_a_guest_takes_their_match_to_a_second_device(new_page):
    match = deal(
        new_match("draw", [guest := make_guest(), make_user()], kind=Kind.PRIVATE, clocked=False)
    )
    laptop, phone = new_page(guest, **ON_A_PHONE), new_page(**ON_A_PHONE)
    laptop.goto("/")
    laptop.get_by_role("link", name="Or make a link to another device.").click()
    press(laptop, "Make my link")
    audit(laptop)
    phone.goto(laptop.get_by_label("Your link").input_value())
    audit(phone)
    press(phone, "Play as")
    phone.get_by_role("link", name="Continue Draw").click()
    open_table(laptop, match)
    for page in (laptop, phone):
        expect(tiles_of(page).first).to_be_visible()


def test_a_links_user_watches_one_hand_and_plays_the_next(new_page):
    people = [make_user(), make_guest()]
    options = {"kind": Kind.PRIVATE, "clocked": False, "keep_order": True, "host_id": people[0].pk}
    match = deal(new_match("draw", people, length="standard", **options))
    Match.objects.filter(pk=match.pk).update(pace="fast")
    host, other = new_page(people[0], **ON_A_PHONE), new_page(**ON_A_PHONE)
    open_table(host, match)
    press(host, "Empty chairs")
    press(host, "Make a link to this seat")
    expect(part(host, "seat-link")).to_be_visible()
    other.goto(part(host, "seat-link").input_value())
    press(other, "Take the seat")
    expect(part(other, "played-out")).to_be_visible()
    expect(tiles_of(other)).to_have_count(0)
    play_until([host], round_is_over)
    expect(part(other, "continue")).to_be_visible()
    for page in (host, other):
        part(page, "continue").click()
    expect(tiles_of(other).first).to_be_visible()
    assert reload(match).state.round == 2


def test_the_organiser_gives_an_entry_back_until_its_owners_page_is_seen(new_page):
    url = make_tournament(organiser := make_user()).get_absolute_url()
    desk, first, second = (new_page(who, **ON_A_PHONE) for who in (organiser, None, None))
    first.goto(url)
    first.get_by_label("Your name").fill("Inés")
    press(first, "Enter as a guest")
    expect(first.locator("#own")).to_contain_text("You are in")
    first.goto("about:blank")
    desk.goto(f"{url}entrants/")
    press(desk, "Make a link")
    audit(desk)
    second.goto(desk.get_by_label("A link to this seat").input_value())
    press(second, "Take the seat")
    expect(second.locator("#own")).to_contain_text("You are Inés")
    first.goto(url)
    expect(second.locator("#link-ended")).to_be_visible()
