import struct
from urllib.robotparser import RobotFileParser

import pytest

pytestmark = pytest.mark.django_db


def png_size(response):
    assert response["Content-Type"] == "image/png"
    return "{}x{}".format(*struct.unpack(">II", response.getvalue()[16:24]))


def test_the_manifest_names_icons_that_exist_at_their_stated_sizes(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    offered = {(icon["sizes"], icon["purpose"]) for icon in manifest["icons"]}
    assert offered == {("192x192", "any"), ("512x512", "any"), ("512x512", "maskable")}
    for icon in manifest["icons"]:
        assert png_size(client.get(icon["src"])) == icon["sizes"]


def test_the_favicon_leads_to_an_image(client):
    assert png_size(client.get("/favicon.ico", follow=True)) == "192x192"


def test_crawlers_may_read_the_rules_but_not_matches(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    assert robots.can_fetch("*", "/rules/duel/")
    assert not robots.can_fetch("*", "/matches/abc/")
