import re

import pytest
from django.test import Client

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
        assert link.startswith("/")
        assert client.get(link, follow=True).status_code == 200, link
