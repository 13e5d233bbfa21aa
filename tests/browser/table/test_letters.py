"""The ends' letters and the keyboard's options show only when they are of use."""

import re

from playwright.sync_api import expect

from tests.browser.table.arranging import has_a_choice, practice_at, two_way_tile
from tests.browser.table_page import PHONE, end, held, part
from tests.support.replays import played_out

STILL = {"reduced_motion": "reduce"}


def uncoached(new_page, **options):
    page, match = practice_at(new_page, "duel", has_a_choice, options, **STILL)
    page.get_by_role("button", name="Stop these tips").click()
    return page, match


def expect_letters(page, shown):
    expect(page.locator(".end-letter:visible")).to_have_count(2 if shown else 0)


def test_they_show_for_whoever_asks_and_a_screen_reader_always_has_them(new_page):
    page, _ = uncoached(new_page)
    expect_letters(page, False)
    expect(end(page, "left")).to_have_accessible_name(re.compile("^End A: "))
    expect(page.locator(".moves .move-place:visible")).to_have_count(0)
    expect(page.locator(".moves .visually-hidden", has_text="on end").first).to_be_attached()
    before = end(page, "left").bounding_box()

    page.get_by_role("button", name="Options").click()
    expect(page.get_by_label("Letter keys")).to_be_hidden()
    part(page, "keyboard-options").get_by_text("Keyboard").click()
    expect(page.get_by_label("Letter keys")).to_be_visible()
    page.get_by_label("Always show the ends’ letters").check()
    expect_letters(page, True)
    expect(page.locator(".moves .move-place").first).to_be_visible()
    assert end(page, "left").bounding_box() == before
    page.reload()
    expect_letters(page, True)


def test_a_key_brings_out_the_letters_and_the_keyboards_options(new_page):
    page, _ = uncoached(new_page)
    page.keyboard.press("Shift")
    expect_letters(page, False)
    page.keyboard.press("Tab")
    expect_letters(page, True)
    page.get_by_role("button", name="Options").click()
    expect(page.get_by_role("button", name="Keys")).to_be_visible()


def test_they_show_while_a_question_or_a_hint_names_an_end(new_page):
    page, match = uncoached(new_page, confirm=True)
    held(page, two_way_tile(match.state)).click()
    expect_letters(page, False)
    end(page, "left").click()
    expect(part(page, "status")).to_contain_text("on end A?")
    expect_letters(page, True)
    part(page, "cancel").click()
    expect_letters(page, False)
    part(page, "hint").click()
    expect(part(page, "hint-note")).to_contain_text("on end")
    expect_letters(page, True)


def test_they_show_in_the_step_of_a_lesson_that_names_an_end(new_page):
    page = new_page(locale="es", **PHONE, **STILL)
    page.clock.install()
    page.goto("/learn/draw/")
    for step, is_named in ((2, False), (3, True), (4, False)):
        page.locator(".held.is-hinted").tap()
        page.clock.run_for(6000)
        expect(part(page, "progress")).to_contain_text(f"{step} de")
        expect_letters(page, is_named)


def test_a_replay_always_has_them(new_page):
    match, _ = played_out("duel")
    page = new_page(**STILL)
    page.goto(f"/matches/{match.id}/replay/?move=2")
    expect(part(page, "caption")).to_contain_text("opened with")
    expect_letters(page, True)
