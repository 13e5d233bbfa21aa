"""Choosing house rules, and Mexican Train under them."""

import json
import re

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from games.engine import GAMES, STOP, Tile, rules_of
from games.models import Match
from tests.browser.audit import audit
from tests.browser.table.arranging import practice_at
from tests.browser.table.seeing import check_on_every_screen
from tests.browser.table_page import PHONE, click_move, part, play_until, round_is_over, set_options
from tests.support.matches import make_user, reload

STILL = {"reduced_motion": "reduce"}
EIGHT = GAMES["mexican-train"].with_options({"seats": 8, "opening": "train", "double_blank": 50})


def in_a_late_run(state):
    is_late = state.turn == 0 and len(state.board.laid) > 20
    return is_late and STOP in rules_of(state).legal_moves(state)


def caught_with_the_double_blank(state):
    return state.turn is None and state.round == 2 and Tile(0, 0) in state.hands[0]


def choose_train_rules(page, seats=4, **fields):
    page.goto("/")
    page.get_by_role("radio", name="Mexican Train").check()
    page.get_by_role("radio", name=str(seats), exact=True).check()
    panel = page.locator(".house-rules:visible")
    panel.locator("summary").click()
    for name, value in fields.items():
        field = panel.locator(f"[name={name}]")
        field.fill(str(value)) if isinstance(value, int) else field.select_option(value)
    return panel


def start(page):
    page.get_by_role("button", name="Start practice").click()


def test_nine_trains_fit_and_a_key_stops_a_run(new_page):
    page, match = practice_at(new_page, EIGHT, in_a_late_run, options={"auto": True}, **STILL)
    expect(page.locator(".train")).to_have_count(9)
    expect(part(page, "status")).to_have_text("Your run: play on, or stop")
    check_on_every_screen(page, [("phone", "normal")])
    page.keyboard.press("d")
    expect(part(page, "note")).to_contain_text("on your train, or stop.")
    page.keyboard.press("x")
    expect(part(page, "announcer")).to_contain_text("You stopped your run.")
    expect(page.locator(".moves li").nth(len(match.state.events))).to_contain_text("stopped")
    assert reload(match).state.events[len(match.state.events)].move == STOP


def test_the_summary_of_eight_hands_adds_up(new_page):
    page, match = practice_at(new_page, EIGHT, caught_with_the_double_blank, **STILL)
    expect(part(page, "summary")).to_contain_text("You also add 50 for holding 0-0.")
    first, second = (result.awarded[0] for result in match.state.results)
    own_row = page.locator(".score-sheet tbody tr").first.locator("th, td")
    expect(own_row).to_have_text(["You", str(first + second), str(second), str(first)])
    expect(page.locator(".score-sheet tbody tr")).to_have_count(8)
    check_on_every_screen(page, [("phone", "large")])


def test_a_round_under_house_rules_is_played_and_its_deal_verified(new_page, tmp_path, capsys):
    def stop_or_play(page):
        part(page, "stop").click() if part(page, "stop").is_visible() else click_move(page)

    page = new_page(**PHONE, **STILL)
    set_options(page, fast=True)
    choose_train_rules(page, seats=7, set="double-nine", rounds=1, opening="train")
    start(page)
    expect(page.locator(".held")).to_have_count(6)
    play_until(page, round_is_over, stop_or_play)
    assert reload(Match.objects.get(pk=page.url.split("/")[-2])).state.winners
    expect(part(page, "deal-mark")).to_have_text("Deal verified")
    part(page, "deal-mark").click()
    with page.expect_download() as download:
        part(page, "deal-download").click()
    download.value.save_as(tmp_path / "proof.json")
    call_command("verify-deal", str(tmp_path / "proof.json"))
    assert capsys.readouterr().out.startswith("Deal verified")


def test_a_device_remembers_its_rules_until_they_are_reset(new_page):
    page = new_page(**PHONE)
    panel = choose_train_rules(page, seats=6, rounds=5)
    audit(page)
    page.reload()
    expect(panel.locator("summary")).to_have_text("House rules 1 changed")
    expect(page.get_by_role("radio", name="6", exact=True)).to_be_checked()
    expect(panel.get_by_label("Rounds")).to_be_hidden()
    expect(panel.get_by_label("Rounds")).to_have_value("5")
    expect(panel.locator(".own-length")).to_be_visible()
    page.goto("/rules/mexican-train/")
    expect(page.locator("[name=rounds]")).to_have_value("")
    page.goto("/")
    page.get_by_role("button", name="Reset rules").click()
    page.reload()
    expect(panel.locator("summary")).to_have_text("House rules")
    expect(panel.locator(".own-length")).to_be_hidden()


@pytest.mark.parametrize("stored", [{"seats": "9", "set": "double-six", "gone": "1"}, "junk"])
def test_stored_rules_that_are_not_offered_are_dropped(new_page, stored):
    page = new_page(**PHONE)
    choices = {"version": 1, "game": "mexican-train", "rules:mexican-train": stored}
    page.goto("/")
    page.evaluate("(text) => localStorage['dominoes.choices'] = text", json.dumps(choices))
    page.reload()
    start(page)
    expect(page.locator(".train")).to_have_count(5)


def test_rules_that_the_server_refuses_are_mended_in_place_and_remembered(new_page):
    page = new_page(expected_errors=["400"], **PHONE)
    panel = choose_train_rules(page, seats=5, set="double-nine", rounds=13)
    start(page)
    expect(page.get_by_role("alert")).to_contain_text("can be 10 at most")
    expect(panel.locator("[name=rounds]")).to_have_value("13")
    audit(page)
    panel.locator("[name=rounds]").fill("10")
    page.get_by_role("button", name="Use these rules").click()
    expect(page.locator(".held")).to_have_count(8)
    page.goto("/")
    start(page)
    expect(page.locator(".held")).to_have_count(8)


@pytest.mark.parametrize("where", ["home", "table", "tournament"])
def test_six_love_sets_the_target_and_a_style_hides_the_length(new_page, where):
    page = new_page(make_user(), **PHONE)
    page.goto("/tournaments/new/" if where == "tournament" else "/")
    page.get_by_role("radio", name="Partners").check()
    if where == "table":
        page.get_by_role("button", name="Play with friends").click()
    page.locator("summary:visible", has_text=re.compile("House rules|Change the rules")).click()
    length, target = page.locator(".lengths:visible"), page.locator("[name=target]:visible")
    expect(length).to_have_count(1)
    page.get_by_role("radio", name="Dominican").check()
    expect(length).to_have_count(0)
    target.fill("150")
    for scoring, expected in (("six-love", "6"), ("batida", "6"), ("all", "150")):
        page.locator("[name=scoring]:visible").select_option(scoring)
        expect(target).to_have_value(expected)


def test_a_block_that_counts_rounds_does_not_offer_lengths_in_points(new_page):
    page = new_page(make_user(), **PHONE)
    page.goto("/tournaments/new/")
    page.get_by_role("radio", name="Block").check()
    page.locator(".house-rules summary").click()
    for scoring, lengths in (("rounds", 0), ("opponents", 1), ("six-love", 0)):
        page.locator("[name=scoring]").select_option(scoring)
        expect(page.locator(".lengths:visible")).to_have_count(lengths)
