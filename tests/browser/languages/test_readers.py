"""Two readers at one table, and the switch."""

from playwright.sync_api import expect

from games.models import Kind
from tests.browser.audit import audit
from tests.browser.languages.reading import all_said, lines_with, listening, vocabulary
from tests.browser.languages.tour import READ_OUT_KEYS
from tests.browser.table.arranging import record_until
from tests.browser.table_page import PHONE, match_is_over, open_table, part, play_until
from tests.support.matches import make_user, new_match, play_record, user_at
from tests.support.tournaments import Evening

STILL_PHONE = PHONE | {"reduced_motion": "reduce"}


def is_won_by_going_out(state):
    return state.winners == (0,) and not state.hands[0] and len(state.events) < 20


def test_a_spanish_and_a_portuguese_reader_each_see_only_their_own_language(new_page):
    match = new_match(people=[make_user(), make_user()], kind=Kind.PRIVATE, clocked=False)
    play_record(match, record_until("duel", is_won_by_going_out), stop_before=5)
    ana, bia = pages = [
        open_table(listening(new_page(user_at(match, seat), locale=locale, **STILL_PHONE)), match)
        for seat, locale in enumerate(["es-MX", "pt-BR"])
    ]
    part(ana, "say").click()
    ana.get_by_role("button", name="¡Suerte!").click()
    expect(bia.get_by_role("log")).to_contain_text("Boa sorte!")
    for page in pages:
        for key in READ_OUT_KEYS:
            page.keyboard.press(key)
    play_until(pages, match_is_over)
    ana.get_by_role("button", name="Revancha").click()
    expect(bia.get_by_role("button", name="Aceitar a revanche")).to_be_visible()

    for page, language, move in ((ana, "es", "Jugaste el"), (bia, "pt-br", "Você jogou o")):
        known = vocabulary(language)
        assert any(move in line for line in all_said(page))
        assert lines_with(page, lambda word, known=known: word not in known) == []
        audit(page)


def test_the_switch_needs_no_script_and_is_remembered(new_page):
    page = new_page(locale="es", java_script_enabled=False)
    page.goto("/rules/duel/")
    page.get_by_role("button", name="Português").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Como jogar Duelo")
    page.goto("/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Puxe uma cadeira.")


def test_switching_at_a_table_keeps_the_match_and_rewords_its_socket(new_page):
    match = new_match(people=[make_user(), make_user()], kind=Kind.PRIVATE, clocked=False)
    play_record(match, record_until("duel", is_won_by_going_out), stop_before=5)
    page = open_table(new_page(user_at(match, 0), **STILL_PHONE), match)
    page.get_by_role("button", name="Options").click()
    page.get_by_role("button", name="Español").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Duelo")
    expect(page.locator(".table")).to_have_attribute("data-connection", "open")
    page.get_by_role("button", name="Decir algo").click()
    page.get_by_role("button", name="¡Gracias!").click()
    expect(page.get_by_role("log")).to_contain_text("¡Gracias!")


def test_a_live_page_follows_a_switch_in_another_tab_as_a_whole(new_page):
    evening, page = Evening(players=1), new_page()
    page.goto(evening.url)
    other_tab = page.context.new_page()
    other_tab.goto("/rules/duel/")
    other_tab.get_by_role("button", name="Español").click()
    expect(other_tab.locator("html")).to_have_attribute("lang", "es")
    evening.enter()
    expect(page.locator("#progress")).to_contain_text("Se inscribieron 2 jugadores")
    expect(page.get_by_role("link", name="Sala", exact=True)).to_be_visible()
