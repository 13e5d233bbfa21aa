"""The browser against an honest server, and against one that cheats in each way that it could."""

import json
import random
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone
from playwright.sync_api import expect

from games.engine import GAMES, TIMEOUT
from games.models import Kind, Round, Seat
from games.services import dealing, endings, turns
from games.services.changes import changing
from tests.browser.audit import audit
from tests.browser.table_page import (
    PHONE,
    hand,
    open_table,
    part,
    play_turn,
    play_until,
    round_is_over,
    set_options,
)
from tests.support.matches import make_guest, new_match, play_randomly, user_at
from tests.support.programs import wait_until
from tests.support.site import session_of


@pytest.fixture
def undealt(new_page):
    """A page that has sent its seed, at a table whose other person is not ready yet."""

    def sit(game="draw", prepare=lambda page: None):
        match = new_match(game, kind=Kind.PRIVATE, clocked=False)
        seat = match.people[0]
        page = new_page(user_at(match, seat.index))
        prepare(page)
        open_table(page, match)
        wait_until(Seat.objects.filter(pk=seat.pk, ready=True).exists, "the browser's ready")
        return match, page

    return sit


def deal(match, page):
    dealing.mark_ready(match.id, match.people[1].user_id, timezone.now(), None, "")
    expect(page.locator(".held")).to_have_count(match.rules.hand_size)


def stop(match):
    endings.abort_by_moderator(match.id, timezone.now())


def expect_alarm(page, words):
    expect(part(page, "deal-alarm")).to_contain_text(words)
    expect(part(page, "deal-mark")).to_have_text("Deal check failed")


def expect_no_mark(page, words):
    expect(part(page, "deal-mark")).to_have_text("Deal not checked")
    assert part(page, "deal-mark").bounding_box()["y"] > part(page, "reason").bounding_box()["y"]
    expect(part(page, "deal-alarm")).to_be_hidden()
    part(page, "deal-mark").click()
    expect(part(page, "deal-finding")).to_contain_text(words)


def test_an_honest_round_is_verified_across_a_reload_and_offline(new_page, tmp_path, capsys):
    guest = make_guest()
    page = new_page(guest, **PHONE)
    set_options(page, fast=True)
    open_table(page, new_match("draw", [guest], kind=Kind.PRACTICE, clocked=False))
    play_turn(page)
    expect(part(page, "deal-mark")).to_be_hidden()
    page.reload()
    play_until(page, round_is_over)
    expect(part(page, "deal-mark")).to_have_text("Deal verified")

    part(page, "deal-mark").click()
    expect(part(page, "deal-dialog")).to_contain_text("What it does not show")
    audit(page)
    with page.expect_download() as download:
        part(page, "deal-download").click()
    download.value.save_as(tmp_path / "proof.json")
    call_command("verify-deal", str(tmp_path / "proof.json"))
    assert capsys.readouterr().out.startswith("Deal verified")
    assert len(json.loads((tmp_path / "proof.json").read_text())["seed"]) == 32


def two_rounds(undealt):
    """A match that was stopped in its second round, and the page that saw both deals."""
    match, page = undealt(GAMES["draw"].with_options({"target": 1000}))
    deal(match, page)
    play_randomly(match, random.Random(1), until=lambda match: match.state.turn is None)
    part(page, "continue").click()
    wait_until(match.seats.filter(ready=True).exists, "the browser's ready")
    deal(match, page)
    expect(part(page, "summary")).to_be_hidden()
    stop(match)
    expect(part(page, "deal-mark")).to_have_text("Deal verified")
    return match, page


def check_in_replay(page, match):
    page.goto(f"/matches/{match.id}/replay/?move=1")
    page.get_by_role("button", name="Check the deal").click()
    return part(page, "deal-finding")


def test_every_rounds_deal_can_be_checked_after_the_match_and_in_its_replay(undealt):
    match, page = two_rounds(undealt)
    page.reload()
    part(page, "deal-mark").click()
    expect(part(page, "deal-finding")).to_contain_text("Round 2: All")
    page.get_by_label("Round to check").select_option("Round 1")
    expect(part(page, "deal-finding")).to_contain_text("Round 1: All")
    expect(part(page, "deal-download")).to_have_attribute("download", f"deal-{match.id}-1.json")

    expect(check_in_replay(page, match)).to_contain_text("Round 1: All")
    page.get_by_label("Round to check").select_option("Round 2")
    expect(part(page, "deal-download")).to_have_attribute("download", f"deal-{match.id}-2.json")
    expect(part(page, "deal-title")).to_have_text("Deal verified")


def test_a_replay_keeps_a_players_record_from_the_next_user_of_their_browser(undealt):
    match, page = two_rounds(undealt)

    def expect_unchecked(words):
        expect(check_in_replay(page, match)).to_contain_text(words)
        expect(part(page, "deal-download")).to_be_hidden()
        expect(part(page, "deal-alarm")).to_be_hidden()

    match.seats.update(hidden_through=1)
    expect_unchecked("as a spectator")
    match.seats.update(hidden_through=0)
    page.context.clear_cookies()
    expect_unchecked("as a spectator")
    rival = session_of(user_at(match, match.people[1].index))
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": rival, "path": "/"}
    page.context.add_cookies([{**cookie, "domain": urlsplit(page.url).hostname}])
    expect_unchecked("no record of the deal")


def test_swapping_a_pile_tile_raises_the_alarm(undealt):
    match, page = undealt()
    deal(match, page)
    with changing(match.id, timezone.now()) as rigged:
        first, second, *rest = rigged.state.pile
        rigged.set_state(replace(rigged.state, pile=(second, first, *rest)))
        turns.play(rigged, rigged.seat_list[0], rigged.version, TIMEOUT, timezone.now())
    expect(page.locator(".held")).to_have_count(8)
    assert str(second) in hand(page)
    stop(match)
    expect_alarm(page, "did not reach the hand")
    # Aborted, but dealt: there is something to look back on.
    expect(part(page, "replay")).to_be_visible()
    expect(part(page, "to-review")).to_be_visible()
    audit(page)
    part(page, "replay").click()
    expect(part(page, "scrubber")).to_be_attached()
    expect(part(page, "deal-alarm")).to_contain_text("did not reach the hand")


def test_changing_a_commitment_raises_the_alarm(undealt):
    match, page = undealt()
    first, second, *rest = Round.objects.get(match=match).face_down.split()
    Round.objects.filter(match=match).update(face_down=" ".join([second, first, *rest]))
    page.reload()
    deal(match, page)
    stop(match)
    expect_alarm(page, "changed its sealed tiles")


def test_picking_a_computers_seed_raises_the_alarm(undealt):
    match, page = undealt("mexican-train")
    computer = next(seat for seat in match.seat_list if seat.is_computer)
    with changing(match.id, timezone.now()) as rigged:
        # Dealt as if a person sat there, with a seed of the server's choosing.
        seat = rigged.seat_list[computer.index]
        seat.level, seat.seed = "", "ab" * 16
        dealing.deal(rigged, timezone.now())
        seat.level = computer.level
    expect(page.locator(".held")).to_have_count(15)
    stop(match)
    expect_alarm(page, "shuffled for a computer")


def test_ignoring_the_players_seed_shows_no_mark(undealt):
    match, page = undealt()
    match.seats.update(seed="")
    deal(match, page)
    stop(match)
    expect_no_mark(page, "shuffle came late")


def test_another_device_says_that_it_could_not_check(undealt, new_page):
    match, page = undealt()
    deal(match, page)
    stop(match)
    expect(part(page, "deal-mark")).to_have_text("Deal verified")
    expect_no_mark(open_table(new_page(user_at(match, 0)), match), "another device")


def test_without_web_crypto_or_storage_the_proof_can_still_be_downloaded(undealt):
    remove = """delete Crypto.prototype.subtle;
        Object.defineProperty(window, "localStorage", { get() { throw new Error("blocked"); } });"""
    match, page = undealt(prepare=lambda page: page.add_init_script(remove))
    deal(match, page)
    stop(match)
    expect_no_mark(page, "no Web Crypto")
    expect(part(page, "deal-download")).to_be_visible()
