"""Which language a reader gets, and where the choice is kept."""

import re
from html import unescape

import pytest
from django.test import Client

from tests.support.accounts import sign_in, sign_up
from tests.support.matches import make_user
from tests.support.moderation import client_of

pytestmark = pytest.mark.django_db

GREETINGS = {"en": "Pull up a chair.", "es": "Acerca una silla.", "pt-br": "Puxe uma cadeira."}


def browser(language):
    return Client(headers={"Accept-Language": language})


def language_of(client, path="/"):
    response = client.get(path)
    [language] = [code for code, greeting in GREETINGS.items() if greeting in response.text]
    assert f'<html lang="{language}">' in response.text
    assert response["Content-Language"] == language
    return language


def switch(client, language, **fields):
    return client.post("/language/", {"language": language, **fields})


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("es-MX,es;q=0.9", "es"),
        ("es-419", "es"),
        ("pt", "pt-br"),
        ("pt-PT", "pt-br"),
        ("pt-BR", "pt-br"),
        ("fr,es;q=0.5,en;q=0.4", "es"),
        ("en-US,es;q=0.9", "en"),
        ("fr", "en"),
        (";;q=,", "en"),
        ("", "en"),
    ],
)
def test_the_browser_chooses_at_first(asked, given):
    assert language_of(browser(asked)) == given


def test_the_switch_outweighs_the_browser_for_a_year_and_leads_back():
    client = browser("es")
    response = switch(client, "pt-br", next="/leaderboards/duel/?ladder=trophies")
    assert response.url == "/leaderboards/duel/?ladder=trophies"
    assert response.cookies["django_language"]["max-age"] == 365 * 24 * 60 * 60
    assert language_of(client) == "pt-br"


def test_the_switch_leads_nowhere_else_and_takes_only_what_is_offered():
    client = browser("es")
    assert switch(client, "en", next="https://example.com/").url == "/"
    assert [switch(client, bad).status_code for bad in ("fr", "", "es\n")] == [400] * 3
    assert client.get("/language/?language=es").status_code == 405
    assert language_of(client) == "en"


def test_an_account_takes_its_choice_to_other_devices_and_their_sockets():
    user = make_user()
    phone, laptop, tablet = client_of(user), client_of(user), browser("pt")
    switch(phone, "es")
    assert language_of(laptop) == "es"
    assert laptop.cookies["django_language"].value == "es"

    switch(tablet, "en")
    sign_in(tablet, user.username)
    assert "Entraste como" in tablet.get("/").text
    download = phone.post("/settings/download/").json()
    assert download["account"]["language"] == "es"


def test_a_visitors_choice_goes_with_them_into_a_new_account():
    first, second = browser("en"), browser("en")
    switch(first, "pt-br")
    sign_up(first, "marta")
    sign_in(second, "marta")
    assert language_of(second) == "pt-br"


def test_an_account_that_never_chose_follows_each_browser():
    user, spanish, english = make_user(), browser("es"), browser("en")
    for client in (spanish, english):
        sign_in(client, user.username)
    assert (language_of(spanish), language_of(english)) == ("es", "en")


def test_a_language_in_the_address_is_not_remembered_and_does_not_trap_the_switch():
    client = browser("en")
    assert language_of(client, "/?lang=es") == "es"
    assert 'name="next" value="/"' in client.get("/?lang=es").text
    assert (language_of(client), language_of(client, "/?lang=xx")) == ("en", "en")


def test_error_pages_are_in_the_readers_language_and_have_the_switch():
    client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "pt"})
    for response, words in [
        (client.get("/nowhere/"), "Página não encontrada"),
        (client.post("/play/duel/"), "Esse formulário expirou"),
    ]:
        assert words in response.text
        assert 'action="/language/"' in response.text


@pytest.mark.parametrize("name", ["Máquina 2", "robo", "Você", "Visitante", "Máquina Búho"])
def test_a_guest_cannot_pass_for_the_computer_or_the_reader_in_any_language(client, name):
    table = Client().post("/lobby/invite/", {"game": "partners"}).url
    response = client.post(f"{table}join/", {"name": name}, follow=True)
    assert "would be taken for someone else" in response.text


def way_back(page):
    return unescape(
        re.search(r'class="language-switch".*?"next" value="(.*?)"', page.text, re.S)[1]
    )


@pytest.mark.parametrize("path", ["/accounts/login/", "/accounts/signup/"])
def test_the_switch_on_a_refused_form_keeps_where_it_was_to_lead(client, path):
    refused = client.post(path, {"next": "/lobby/?game=draw"}, headers={"Referer": path})
    page = client.get(switch(client, "es", next=way_back(refused)).url)
    assert page.request["PATH_INFO"] == path
    assert 'name="next" value="/lobby/?game=draw"' in page.text


def test_the_switch_keeps_the_widget_builders_options_and_the_preview_follows_it(client):
    address = "http://testserver/widgets/?rows=5&lang=pt-br"
    assert 'name="next"' not in client.get(address).text
    assert client.post("/language/", {"language": "es"}, HTTP_REFERER=address).url == address
    fixed, free = client.get(address).context[-1], client.get("/widgets/").context[-1]
    assert "lang=pt-br" in fixed["preview"]
    assert ("lang=es" in free["preview"], "lang=" in free["snippet"]) == (True, False)
    assert 'title="Duel leaderboard"' in client.get("/widgets/?lang=en").context["snippet"]
