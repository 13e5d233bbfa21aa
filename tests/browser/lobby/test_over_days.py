"""A match between two who are never there together."""

import random
import re
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from games.engine import GAMES
from games.models import Kind, Match, Phase, Seat
from games.timing import away_at
from lobby.models import Booking
from tests.browser.lobby.company import ON_A_PHONE, match_on, set_hidden
from tests.browser.table.arranging import Wiretap, people_at
from tests.browser.table_page import NEXT_STEP, open_table, part, play_turn, set_options, version
from tests.support.matches import deal, make_user, new_match, play_randomly, reload
from tests.support.programs import wait_until

A_WEEK = timedelta(days=7)
MOMENTS = ("created_at", "changed_at", "wait_began_at")


def let_a_week_pass(match):
    """With nobody there. The server then does what it can, with no pause between moves."""
    seats, matches = Seat.objects.filter(match=match), Match.objects.filter(pk=match.pk)
    wait_until(lambda: not seats.filter(absent_since=None).exists(), "everyone to have left")
    seats.update(absent_since=F("absent_since") - A_WEEK)
    while True:
        earlier = {name: F(name) - A_WEEK for name in MOMENTS}
        matches.update(**earlier, revision=F("revision") + 1)
        if not matches.exclude(due_at=None).update(due_at=(due := timezone.now())):
            return reload(match)
        wait_until(lambda: not matches.filter(due_at=due).exists(), "the server to act")


def visit(page, match):
    """Catch up, do all that can be done, and leave. This gives each summary's word on its deal."""
    page.goto(match.get_absolute_url())
    summaries = {}
    while True:
        step = page.wait_for_function(
            f"""() => ({NEXT_STEP})() ?? (
              document.querySelector(".table[data-connection=open]:not(.is-catching-up)")
              && document.querySelector(".table").dataset.phase === "playing" && "wait"
            )"""
        ).json_value()
        if step == "move":
            play_turn(page)
        elif step == "continue":
            expect(part(page, "deal-mark")).to_have_attribute("data-status", re.compile("."))
            before = version(page)
            summaries[int(before)] = part(page, "deal-mark").inner_text()
            part(page, "continue").click()
            expect(page.locator(".table")).not_to_have_attribute("data-version", before)
        else:
            page.goto("about:blank")
            return summaries


def test_two_who_never_meet_play_a_whole_match_through_a_restart(new_page, site):
    host, friend = new_page(make_user(), **ON_A_PHONE), new_page(**ON_A_PHONE)
    for page in (host, friend):
        set_options(page, autoPass=False)
    host.goto("/")
    token = host.locator("[name=csrfmiddlewaretoken]").first.input_value()
    form = {
        "game": "block",
        "hand": 5,
        "scoring": "rounds",
        "target": 2,
        "first_lead": "any",
        "clock": "off",
    }
    link = host.request.post("/lobby/invite/", form=form | {"csrfmiddlewaretoken": token}).url
    host.goto("about:blank")
    Booking.objects.update(present_until=timezone.now() - A_WEEK)

    friend.goto(link)
    friend.get_by_role("button", name="Join as a guest").click()
    match = match_on(friend)
    expect(part(friend, "absence")).to_contain_text("is away. The deal waits 30 seconds at most.")
    friend.goto("about:blank")

    pages = {seat.index: friend if seat.user.is_guest else host for seat in match.people}
    shown, weeks = {host: {}, friend: {}}, 0
    while (match := let_a_week_pass(match)).is_live:
        weeks += 1
        if weeks == 2:
            site.stop()
            site.start()
        page = pages[next(seat.index for seat in match.people if seat.is_awaited)]
        shown[page] |= visit(page, match)
    for page in (host, friend):
        shown[page] |= visit(page, match)

    assert match.phase == Phase.FINISHED
    assert weeks > 2
    assert not match.moves.filter(text="timeout").exists()
    seeds = [each.seeds for each in match.rounds.exclude(dealt="").order_by("number")]
    assert [bool(seeds[0][seat]) for seat in pages] == [page is friend for page in pages.values()]
    # Seat 0 came to open the first round, and so gave a seed for the second.
    assert seeds[1][0]
    for seat, page in pages.items():
        marks = ["Deal verified" if each[seat] else "Dealt without your shuffle" for each in seeds]
        assert [mark for _, mark in sorted(shown[page].items())] == marks[:-1]
        page.goto(f"/matches/{match.id}/")
        expect(part(page, "deal-mark")).to_have_text(marks[-1])
        page.get_by_role("button", name="Play again").click()
    assert match_on(friend).id != match.id


def test_a_hidden_page_goes_away_and_is_shown_what_it_missed(new_page):
    (first, second), match = people_at(
        new_page, "draw", lambda state: state.turn == 0, **ON_A_PHONE
    )
    # Being hidden takes no time to count, and a move that is played out stays until it is skipped.
    second.add_init_script(
        """const later = setTimeout;
        window.setTimeout = (run, ms) => later(run, { 30000: 0, 700: 1e6 }[ms] ?? ms);"""
    )
    open_table(second, match)
    set_hidden(second, True)
    expect(part(first, "absence")).to_contain_text("is away")
    wait_until(lambda: away_at(reload(match).seat_list[1]) <= timezone.now(), "away", seconds=15)

    part(first, "say").click()
    first.get_by_role("button", name="Hello!").click()
    wait_until(lambda: reload(match).seat_list[1].missed_phrases, "the phrase to be kept")
    play_turn(first)
    # The first try to fetch what was missed fails.
    second.route("**/since/*/", lambda route: route.fulfill(body="cut off"), times=1)
    set_hidden(second, False)
    expect(second.get_by_text("While you were away…")).to_be_visible()
    expect(second.locator("[data-laid]")).to_have_count(0)
    second.get_by_role("button", name="Skip").click()
    expect(part(second, "announcer")).to_contain_text("Hello!")
    expect(second.locator("[data-laid]").first).to_be_visible()
    wait_until(lambda: not reload(match).seat_list[1].missed_phrases, "it to have been seen")

    second.get_by_role("button", name="Options").click()
    part(second, "only-moves").click()
    expect(part(second, "only-moves")).to_be_checked()
    assert [seat.plays_only_moves for seat in reload(match).seat_list] == [False, True]


def back_after_four_rounds(new_page):
    player, rules = make_user(), GAMES["draw"].with_options({"target": 1000})
    match = new_match(rules, [player, make_user()], kind=Kind.PRIVATE, clocked=False)
    play_randomly(match, random.Random(0), until=lambda match: match.state.round == 5)
    page = open_table(new_page(player, **ON_A_PHONE), match)
    expect_summary(page, 1)
    return page, player.seats.get()


def expect_summary(page, number):
    expect(part(page, "headline")).to_contain_text(re.compile(f"round {number}", re.IGNORECASE))


def test_a_missed_summary_that_was_closed_is_not_shown_again_after_a_reload(new_page):
    page, seat = back_after_four_rounds(new_page)
    part(page, "continue").click()
    wait_until(Seat.objects.filter(pk=seat.pk, seen_version__gt=0).exists, "it to be noted")
    page.reload()
    expect_summary(page, 2)


def test_a_tap_while_the_missed_rounds_are_fetched_again_loses_none_of_them(new_page):
    wiretap, held_back = Wiretap(new_page), []
    page, _ = back_after_four_rounds(wiretap)
    page.route("**/since/*/", lambda route: held_back.append(route))
    with page.expect_request("**/since/*/"):
        wiretap.cut()
        wiretap.refusing = False
    part(page, "continue").click()
    expect(part(page, "summary")).to_be_visible()
    expect_summary(page, 1)
    held_back[0].continue_()
    assert not wiretap.of_type("seen")


def test_large_print_on_a_phone_gives_the_notice_of_absent_friends_room_to_the_tiles(new_page):
    people = [make_user() for _ in range(4)]
    match = deal(new_match("mexican-train", people, kind=Kind.PRIVATE, clocked=False))
    page = new_page(people[0], **ON_A_PHONE)
    set_options(page, largePrint=True)
    page.add_init_script("""localStorage["dominoes.coach"] = '{"version": 1, "off": true}'""")
    open_table(page, match)
    expect(part(page, "to-chairs")).to_be_visible()
    expect(part(page, "absence")).to_be_hidden()
    part(page, "large-print").click()
    expect(part(page, "absence")).to_contain_text("are away")
