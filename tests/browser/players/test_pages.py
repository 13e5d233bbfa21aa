import threading
from datetime import UTC, datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts import guest_names
from games.models import Kind
from games.services.endings import resign
from tests.browser.audit import PHONE, audit, audit_everywhere
from tests.support.ladders import beat, rated, void
from tests.support.matches import deal, make_user, new_match, user_at

LONGEST_NAME = "W" * 30


@pytest.fixture(scope="module")
def ann(site):
    """Last on a Duel ladder of two pages, with a history of every kind."""
    for number in range(25):
        rated(
            f"rival{number}", elo=1700 - 10 * number, trophies=2400 - 95 * number, wins=number + 1
        )
    ann, other = make_user("Ann"), make_user(LONGEST_NAME)
    void(beat(ann, other).id, timezone.now())
    beat(other, ann)
    beat(ann, other, "draw")
    new_match("mexican-train", [ann], kind=Kind.PRACTICE)
    return ann


@pytest.fixture
def club(tmp_path):
    """Publishes HTML on another site, and gives its address."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()

        def publish(html):
            (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{html}')
            return f"http://127.0.0.1:{server.server_port}/"

        yield publish
        server.shutdown()


def test_finding_yourself_and_others_on_the_ladder(new_page, ann):
    page = new_page(ann, viewport=PHONE)
    page.goto("/leaderboards/duel/")
    page.get_by_role("link", name="Show my row").click()
    expect(page.locator("tr[aria-current]")).to_be_in_viewport()
    expect(page.locator("tr[aria-current]")).to_contain_text("Ann")
    audit_everywhere(page)
    page.get_by_role("link", name="Trophies").click()
    page.wait_for_url("**ladder=trophies**")
    page.get_by_role("searchbox").fill("RIVAL1")
    page.keyboard.press("Enter")
    page.wait_for_url("**q=RIVAL1")
    expect(page.locator("tbody tr")).to_have_count(11)
    page.set_viewport_size(PHONE)
    audit(page)
    page.goto("/leaderboards/all-fives/")
    audit(page)


def test_profiles(new_page, ann):
    guest = make_user(is_guest=True, guest_name="W" * guest_names.MOST_CHARACTERS)
    new_match(people=[ann, guest], kind=Kind.PRIVATE, clocked=False)
    page = new_page(ann)
    page.goto("/players/ann/")
    expect(page.get_by_role("img", name="Duel rating From 1200")).to_be_visible()
    audit_everywhere(page)
    page.set_viewport_size(PHONE)
    page.goto(f"/players/{LONGEST_NAME}/")
    audit(page)


def test_dates_are_in_the_readers_zone_or_say_that_they_are_not(new_page):
    late = datetime(2024, 12, 31, 23, 30, tzinfo=UTC)
    beat(make_user("owl", date_joined=late), make_user(), "draw", now=late)
    for options, month, day in (
        ({"timezone_id": "Asia/Tokyo"}, "Jan 2025", "Jan 1, 2025"),
        ({"java_script_enabled": False}, "Dec 2024 UTC", "31 Dec 2024 UTC"),
    ):
        page = new_page(**options)
        page.goto("/players/owl/")
        expect(page.locator(".joined")).to_have_text(f"Joined {month}")
        expect(page.locator("#chart-summary")).to_contain_text(f"on {day} to 1216 on {day}.")
        expect(page.locator(".history time")).to_have_text(day)


def test_the_builder_copies_the_snippet_of_the_options_on_the_page_or_nothing(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"], expected_errors=["ERR_"])
    page.goto("/widgets/")
    rows, status = page.get_by_label("Rows"), page.get_by_role("status")
    copy = page.get_by_role("button", name="Copy the snippet")
    slow = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", slow)
    rows.fill("3")
    copy.click()
    expect(status).to_have_text("Copied.")
    assert "rows=3" in page.evaluate("navigator.clipboard.readText()")

    rows.fill("99")
    copy.click()
    expect(rows).to_be_focused()
    expect(status).to_be_empty()
    page.route("**/widgets/?*", lambda route: route.abort())
    rows.fill("4")
    copy.click()
    expect(status).to_have_text("Couldn’t update. Try again.")
    assert "rows=3" in page.evaluate("navigator.clipboard.readText()")


def test_the_builders_snippet_shows_the_widget_on_another_origin(new_page, ann, club):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/widgets/")
    audit_everywhere(page)
    page.get_by_label("Trophies").check()
    page.get_by_label("Rows").fill("3")
    page.keyboard.press("Tab")
    expect(page.frame_locator("iframe").get_by_role("listitem")).to_have_count(3)
    page.get_by_role("button", name="Copy the snippet").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")

    page.goto(club(page.evaluate("navigator.clipboard.readText()")))
    widget = page.frame_locator("iframe")
    expect(widget.get_by_role("listitem")).to_contain_text(["2400", "2305", "2210"])
    assert widget.locator("main").evaluate("main => main.scrollHeight - main.clientHeight") == 0
    page.goto(page.locator("iframe").get_attribute("src"))
    audit_everywhere(page)


def test_another_origin_can_read_the_api_but_frame_no_other_page(new_page, site, ann, club):
    page = new_page(expected_errors=["frame-ancestors"])
    with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
        page.goto(club(f'<iframe src="{site.url}/leaderboards/duel/"></iframe>'))
    assert not page.frames[1].url.startswith(site.url)
    read = "async (url) => (await (await fetch(url)).json()).results[0].username"
    assert page.evaluate(read, f"{site.url}/api/v1/leaderboards/duel/") == "rival0"


def test_the_api_can_be_tried_from_its_page_under_the_strict_policy(new_page, ann):
    page = new_page()
    assert "unsafe" not in page.goto("/api/v1/docs/").headers["content-security-policy"]
    expect(page.get_by_text("A leaderboard", exact=True)).to_be_visible()
    audit_everywhere(page)
    page.get_by_text("A leaderboard", exact=True).click()
    page.locator("[data-param-name=game] select").select_option("duel")
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"username": "rival0"')


def test_a_rating_stays_beside_its_name_in_a_history_of_pairs(new_page):
    people = [make_user(f"pair_{name}") for name in ("ana", "bea", "carl", "dora")]
    match = deal(new_match("partners", people))
    resign(match.id, user_at(match, 1).pk, timezone.now())
    page = new_page(viewport=PHONE)
    page.goto(user_at(match, 0).get_absolute_url())
    names, ratings = page.locator(".history-who a"), page.locator(".history-who small")
    for width in range(320, 441, 20):
        page.set_viewport_size(PHONE | {"width": width})
        for at in range(2):
            name, rating = names.nth(at).bounding_box(), ratings.nth(at).bounding_box()
            assert name["y"] <= rating["y"] < name["y"] + name["height"], width
    audit(page)
