import re

import pytest
from django.utils.html import strip_tags

from games import timing
from games.engine import GAMES
from games.models import TURN_SECONDS
from ratings import elo, trophies

pytestmark = pytest.mark.django_db

GUIDES = [*(f"/rules/{game}/" for game in GAMES), "/strategy/"]


def text_of(response):
    return " ".join(strip_tags(response.text).split())


@pytest.mark.parametrize("path", GUIDES)
def test_every_figure_has_a_table_and_a_caption_with_nothing_missing(client, settings, path):
    engine = settings.TEMPLATES[0]
    settings.TEMPLATES = [{**engine, "OPTIONS": {**engine["OPTIONS"], "string_if_invalid": "???"}}]
    html = client.get(path).text
    figures = re.findall(r"<figure.*?</figure>", html, re.DOTALL)
    assert len(figures) >= 4
    for figure in figures:
        assert 'data-diagram="{' in figure
        assert re.search(r"<figcaption>.*\d.*</figcaption>", figure)
        assert "???" not in figure


@pytest.mark.parametrize("game", GAMES)
def test_the_deal_and_the_clock_are_as_the_code_has_them(client, game):
    rules = GAMES[game]
    text = text_of(client.get(f"/rules/{game}/"))
    pile = len(rules.split(rules.tiles(1)).pile)
    if rules.has_drawing:
        assert re.search(rf"get {rules.hand_size} .{{0,40}} {pile} ", text)
        assert f"tops you up to {timing.LEAST_AFTER_A_DRAW.seconds} " in text
    else:
        assert f"gets {rules.hand_size} of the {len(rules.tiles(1))} tiles" in text
    assert f"you have {TURN_SECONDS[0]} seconds a turn" in text
    assert f"waits up to {timing.FIRST_DEAL.seconds} seconds" in text
    assert f"offline for {timing.GRACE.seconds} seconds" in text


def test_ratings_and_trophies_are_as_the_code_has_them(client):
    text = text_of(client.get("/rules/duel/"))
    new, settled = (elo.change(1200, 1200, 1, played) for played in (0, elo.PROVISIONAL_MATCHES))
    assert f"begins at {elo.START}" in text
    assert f"first {elo.PROVISIONAL_MATCHES} matches" in text
    assert f"worth {new} points then, and {settled} afterwards" in text
    assert f"brings {trophies.FOR_A_WIN} trophies. A loss takes away {-trophies.FOR_A_LOSS}" in text
    for tier in trophies.TIERS[1:]:
        assert f"{tier.key.title()} at {tier.floor}" in text


def test_mexican_train_promises_no_rating(client):
    text = text_of(client.get("/rules/mexican-train/"))
    assert "no rating and no trophies" in text
    assert "Elo" not in text


@pytest.mark.parametrize("name", ["chess", "strategy", "layout", "_line"])
def test_only_games_have_rules(client, name):
    assert client.get(f"/rules/{name}/").status_code == 404


def test_the_bare_rules_address_leads_to_duel(client):
    assert client.get("/rules/").url == "/rules/duel/"
