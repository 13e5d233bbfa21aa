"""What a chat app is given for a link."""

import html
import re
from urllib.robotparser import RobotFileParser

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.guests import renew_link
from games.engine import GAMES
from lobby.services import joining
from lobby.services.joining import Setup
from tests.dominoes_site.pages.test_metadata import png_size
from tests.games.test_seat_links import link_to, private
from tests.support.accounts import visitor
from tests.support.matches import make_guest, make_user, user_at
from tests.support.tournaments import make_tournament

pytestmark = pytest.mark.django_db


def preview_in(response):
    tags = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', response.text)
    return {name: html.unescape(content) for name, content in tags}


def a_table():
    table = joining.open_private_table(make_guest(), Setup(GAMES["duel"], "", None), timezone.now())
    return table.get_absolute_url()


def a_replay():
    scene = private()
    scene.resign(0)
    return f"/matches/{scene.match.id}/replay/"


SHARED = {
    "Dominoes": lambda: "/",
    "Come and play Duel": a_table,
    "A match of Draw Dominoes": lambda: private().match.get_absolute_url(),
    "Draw Dominoes replay": a_replay,
    '"Bo" & <b>': lambda: make_tournament(make_user(), name='"Bo" & <b>').get_absolute_url(),
    "Puzzles": lambda: "/puzzles/",
    "Daily puzzle": lambda: "/puzzles/daily/",
    "Easy puzzle 1": lambda: "/puzzles/easy/1/",
}


@pytest.mark.parametrize("title", SHARED)
def test_a_shared_link_has_a_preview_whose_fetching_changes_nothing(client, title):
    path = SHARED[title]()
    with CaptureQueriesContext(connection) as queries:
        preview = preview_in(client.get(path, {"from": "a chat"}))
    assert [each["sql"] for each in queries if not each["sql"].startswith("SELECT")] == []
    assert (preview["title"], preview["url"]) == (title, f"http://testserver{path}")
    assert preview["description"]
    assert preview["image"].startswith("http://testserver/")
    assert png_size(client.get(preview["image"])) == "1200x630"
    assert (preview["image:width"], preview["image:height"]) == ("1200", "630")
    # Some chat apps leave out a larger picture.
    assert len(client.get(preview["image"]).getvalue()) < 300_000
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    assert robots.can_fetch("Twitterbot/1.0", path)


def test_a_match_s_preview_tells_nothing_of_its_players_or_their_tiles(client):
    one, other = (private().match for _ in range(2))
    seated = preview_in(visitor(user_at(one, 0)).get(one.get_absolute_url()))
    assert seated | {"url": ""} == preview_in(client.get(other.get_absolute_url())) | {"url": ""}


def test_a_secret_link_has_no_preview_and_outlasts_being_fetched(client):
    scene = private()
    scene.leave(1)
    guest = user_at(scene.match, 1)
    renew_link(guest)
    for path in (link_to(scene, 1), f"/guest/{guest.guest_link}/"):
        response = client.get(path)
        assert preview_in(response) == {}
        assert guest.guest_tag not in re.search("<title>.*?theme-color", response.text, re.S)[0]
        assert Client().post(path).status_code == 302
