import re

from django.utils import timezone
from playwright.sync_api import expect

from games.engine import positions
from games.models import SeatReview
from tests.browser.audit import DESKTOP, PHONE, TWO_FRAMES, audit, audit_everywhere
from tests.browser.table_page import end, hand, held, part
from tests.support.matches import make_guest, user_at
from tests.support.replays import blundered, played_out

ON_ITS_SIDE = {"width": 844, "height": 390}
#: The first review of a fresh checkout waits for the search to compile.
COMPILING_MS = 300_000


def expect_move(page, position):
    expect(page.locator(".table")).to_have_attribute("data-version", str(position))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_player_goes_through_a_match_by_every_control(new_page):
    match, record = played_out("draw")
    truth = list(positions(record))
    last, second_deal = len(truth) - 1, len(record.rounds[0].moves) + 2
    page = new_page(user_at(match, 1), viewport=DESKTOP, reduced_motion="reduce")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"/matches/{match.id}/replay/?move=5")

    def expect_table(position):
        expect_move(page, position)
        assert sorted(hand(page)) == sorted(map(str, truth[position].hands[1]))
        expect(page.locator("[data-laid]")).to_have_count(len(truth[position].board.laid))

    expect_table(5)
    keys = {"ArrowRight": 6, "ArrowLeft": 5, "]": second_deal, "[": 1, "End": last, "Home": 1}
    for key, position in keys.items():
        page.keyboard.press(key)
        expect_table(position)
    expect(part(page, "announcer")).to_have_text("Round 1 is dealt.")
    buttons = {"Last move": last, "Previous move": last - 1, "First move": 1, "Next move": 2}
    for name, position in buttons.items():
        button(page, name).click()
        expect_table(position)

    track = part(page, "track").bounding_box()
    page.mouse.move(track["x"], track["y"])
    page.mouse.down()
    page.mouse.move(
        track["x"] + track["width"] * (second_deal + 4) / (last - 1), track["y"], steps=5
    )
    expect_table(second_deal + 5)
    page.mouse.up()
    page.keyboard.press("ArrowRight")
    expect_table(second_deal + 6)
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "Round 2, move 6")

    page.get_by_role("combobox", name="Round").select_option(index=0)
    page.get_by_role("link", name=re.compile(r"^3\. ")).click()
    expect_table(4)
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("link", name=re.compile(r"^4\. "))).to_be_focused()
    expect(page).to_have_url(re.compile(r"\?move=5$"))
    button(page, "Copy a link to this move").click()
    expect(part(page, "note")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url

    page.get_by_role("slider").fill(str(last - 2))
    button(page, "Play").click()
    expect_table(last)
    expect(button(page, "Play")).to_be_visible()
    expect(part(page, "summary")).to_be_visible()


def test_a_guest_asks_for_a_review_and_is_shown_the_better_move(new_page):
    guest = make_guest()
    match, now = blundered(guest), timezone.now()
    SeatReview.objects.create(seat=match.seat_list[0], status="failed", asked_at=now, alive_at=now)
    page = new_page(guest, viewport=PHONE, reduced_motion="reduce")
    page.goto(f"/matches/{match.id}/replay/#review")
    expect(part(page, "review-note")).to_contain_text("stopped before it finished")
    button(page, "Review my play").click()
    expect(part(page, "accuracy")).to_have_text(re.compile(r"\d+%"), timeout=COMPILING_MS)
    expect(part(page, "cost")).to_contain_text("ostly")
    audit(page)

    page.get_by_role("link", name="Blunder Move 3").click()
    expect_move(page, 3)
    expect(part(page, "caption")).to_be_visible()
    expect(part(page, "caption")).to_contain_text("Better was 4-4 on end A.")
    expect(part(page, "announcer")).to_contain_text("It makes the ends add up to 20")
    for shown in (held(page, "4-4"), end(page, "left")):
        expect(shown).to_contain_class("is-hinted")
    audit_everywhere(page)

    page.goto(f"/matches/{match.id}/replay/?move=999")
    expect_move(page, 6)
    mark = page.locator(".track .grade-blunder").bounding_box()
    page.mouse.click(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2)
    expect_move(page, 3)
    page.keyboard.press("End")
    expect(page.locator(".is-hinted")).to_have_count(0)
    button(page, "Previous mistake").click()
    expect(held(page, "4-4")).to_contain_class("is-hinted")


def test_a_spectator_sees_no_hand_and_gets_over_a_round_that_fails_to_load(new_page):
    match, record = played_out("mexican-train")
    page = new_page(viewport=ON_ITS_SIDE, expected_errors=["ERR_FAILED"], reduced_motion="reduce")
    page.route("**/replay/2/", lambda route: route.abort(), times=1)
    page.goto(f"/matches/{match.id}/replay/?move=40#review")
    button(page, "Moves").click()
    expect(page.locator("[aria-current=step]")).to_be_in_viewport()
    assert hand(page) == []
    expect(button(page, "Review")).to_have_count(0)
    page.evaluate(TWO_FRAMES)
    audit(page)
    page.keyboard.press("]")
    expect(part(page, "note")).to_contain_text("could not be loaded")
    expect(page.get_by_role("slider")).to_have_value("40")
    expect(part(page, "board")).to_have_attribute("aria-busy", "false")
    page.keyboard.press("]")
    expect_move(page, len(record.rounds[0].moves) + 2)
    page.keyboard.press("Escape")
    expect(button(page, "Moves")).to_be_focused()
