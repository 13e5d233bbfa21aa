"""What crawlers, caches and other sites are given in each language."""

import html
import re
from datetime import date

import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation

from games.catalogue import CATALOGUE
from games.models import Attempt, Shelf
from games.puzzles.words import name_of
from tests.support.ladders import beat
from tests.support.matches import make_user
from tests.support.moderation import client_of
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db

LANGUAGES = list(dict(settings.LANGUAGES))
#: Attributes that a browser or a script reads, which no language may change.
FOR_MACHINES = re.compile(r' (?:style|data-(?!empty)[\w-]+|min|max|points|c?[xy][12]?)="[^"]*"')


def test_a_crawler_reaches_every_guide_in_every_language(client):
    sitemap = re.search(r"Sitemap: (\S+)", client.get("/robots.txt").text)[1]
    listed = re.findall(r"<loc>(.*?)</loc>", client.get(sitemap).text)
    for path in [*(f"/rules/{game}/" for game in CATALOGUE), "/strategy/"]:
        found = re.findall(r'hreflang="([\w-]+)" href="(.*?)"', client.get(path).text)
        assert [language for language, _address in found] == ["x-default", *LANGUAGES]
        for language, address in found[1:]:
            assert address in listed
            assert f'<html lang="{language}">' in client.get(address).text


def test_the_scripts_messages_are_kept_for_good_only_under_their_own_address(client):
    page = client.get("/", headers={"Accept-Language": "es"}).text
    address = html.unescape(re.search(r'src="(/jsi18n/[^"]*)"', page)[1])
    catalog = client.get(address, headers={"Accept-Language": "pt"})
    assert "Revancha" in catalog.text
    assert f"max-age={settings.STATIC_MAX_AGE}" in catalog["Cache-Control"]
    assert "max-age=0" in client.get("/jsi18n/?lang=es&v=old")["Cache-Control"]


@pytest.mark.parametrize(
    "path", ["/widgets/leaderboard/duel/", "/api/v1/players/nobody/", "/chosen-game.css"]
)
def test_what_any_cache_may_share_goes_by_the_browser_alone(path):
    response = client_of(make_user(language="es")).get(path, headers={"Accept-Language": "pt"})
    assert (response["Content-Language"], dict(response.cookies)) == ("pt-br", {})
    assert "Accept-Language" in response["Vary"]
    assert "Cookie" not in response["Vary"]


def test_a_page_varies_by_cookie_and_browser(client):
    assert {"Cookie", "Accept-Language"} <= set(client.get("/rules/duel/")["Vary"].split(", "))


def test_a_widget_can_be_fixed_in_one_language(client):
    assert "lang=es" in client.get("/widgets/?lang=es").context["url"]
    widget = client.get("/widgets/leaderboard/duel/?lang=es", headers={"Accept-Language": "pt"})
    assert "Ranking de Duelo" in widget.text
    assert client.get("/widgets/leaderboard/duel/?lang=xx").status_code == 400


def test_the_manifest_and_the_offline_page_follow_the_page_that_named_them(client):
    assert client.get("/manifest.webmanifest?lang=es").json()["description"].startswith("Juega")
    assert "/offline/?lang=pt-br" in client.get("/service-worker.js?lang=pt-br").text
    assert "Sem conexão" in client.get("/offline/?lang=pt-br").text


def test_numbers_follow_the_language_in_text_and_never_in_attributes():
    evening = Evening(players=3).start()
    player = next(one for one in evening.players if evening.pairing(one).match_id)
    table = evening.pairing(player).table
    client_of(evening.organiser).post(f"{evening.url}rounds/1/tables/{table}/", {"result": "draw"})
    for _ in range(3):
        beat(player, make_user())

    def read(path, language):
        return Client().get(path, headers={"Accept-Language": language}).text

    assert [re.findall(r">(0[.,]5)<", read(evening.url, one))[0] for one in LANGUAGES] == [
        "0.5",
        "0,5",
        "0,5",
    ]
    for path in (f"/players/{player.username}/", "/rules/all-fives/", "/leaderboards/duel/"):
        english, *others = (FOR_MACHINES.findall(read(path, one)) for one in LANGUAGES)
        assert english
        assert others == [english, english]


@pytest.mark.parametrize(
    ("language", "name"),
    [("es", "Reto del día, 1 de marzo"), ("pt-br", "Enigma do dia, 1 de março")],
)
def test_a_month_inside_a_date_has_no_capital(language, name):
    with translation.override(language):
        assert name_of(Attempt(shelf=Shelf.DAILY, number=date(2030, 3, 1).toordinal())) == name
