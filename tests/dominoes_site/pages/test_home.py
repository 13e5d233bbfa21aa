import re

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.matches import user_at
from tests.support.moderation import client_of
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


def test_looking_at_home_makes_no_guest(client, django_user_model):
    response = client.get("/")
    assert response.status_code == 200
    assert "Continue" not in response.text
    assert not django_user_model.objects.exists()


def test_a_match_is_offered_to_its_guest_alone(client):
    url = client.post("/play/all-fives/").url
    assert re.search(rf'href="{url}">\s*<strong>Continue All Fives', client.get("/").text)
    assert url not in Client().get("/").text


@pytest.mark.parametrize("signed_in", [False, True])
def test_every_link_on_home_leads_somewhere(client, django_user_model, signed_in):
    if signed_in:
        client.force_login(django_user_model.objects.create_user("marta"))
    links = set(re.findall(r'(?:href|src)="(?!#)([^"]*)"', client.get("/").text))
    assert ("/players/marta/" in links) == signed_in
    assert ("/accounts/signup/" in links) != signed_in
    for link in links:
        assert link.startswith(("/", "http://testserver/"))
        assert client.get(link, follow=True).status_code == 200, link


def test_every_unfinished_match_is_listed(client):
    urls = [client.post("/play/duel/").url for _ in range(5)]
    page = client.get("/").text
    assert re.findall(r'href="(/matches/\w+/)"', page) == urls[::-1]
    assert "2 more matches to continue" in page


def test_a_seat_that_a_computer_holds_is_listed():
    scene = Scene("mexican-train").deal()
    seat = scene.match.people[0]
    scene.resign(seat.index)
    page = client_of(seat.user).get("/").text
    assert scene.match.get_absolute_url() in page
    assert "A computer is holding your seat" in page


@pytest.mark.parametrize("path", ["/", "/lobby/"])
def test_someone_who_forfeited_by_leaving_is_told_until_they_have_looked(monkeypatch, path):
    scene = Scene(clocked=False).deal()
    monkeypatch.setattr(timezone, "now", lambda: scene.now)
    leaver, winner = (client_of(user_at(scene.match, seat)) for seat in (0, 1))
    scene.leave(0)
    scene.wait(31)
    scene.leave(1)
    assert "forfeited your Duel match" in leaver.get(path).text
    assert "forfeited" not in winner.get(path).text
    scene.arrive(0)
    scene.leave(0)
    assert "forfeited" not in leaver.get(path).text
