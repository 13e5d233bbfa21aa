"""A guest's own link, to another device."""

from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from games import store
from games.models import Match
from tests.support.accounts import sign_in, visitor
from tests.support.lapsing import neglect
from tests.support.matches import deal, make_user

pytestmark = pytest.mark.django_db


def practise(client):
    url = client.post("/play/draw/").url
    deal(store.load(url.split("/")[-2]))
    return url


def hand_of(client, match):
    return client.get(match).context["state"]["hand"]


def new_link(client):
    return urlsplit(client.post("/guest/", follow=True).context["link"]).path


def test_whoever_confirms_becomes_the_guest_and_both_devices_work(client):
    match, phone = practise(client), Client()
    link = new_link(client)
    phone.get(link)
    assert hand_of(phone, match) == []
    phone.post(link)
    assert hand_of(phone, match) == hand_of(client, match) != []


def test_a_new_link_ends_the_old_one_and_so_does_signing_in(client):
    practise(client)
    old, new = new_link(client), new_link(client)
    assert [Client().post(link).status_code for link in (old, new)] == [410, 302]
    sign_in(client, make_user().username)
    assert Client().post(new).status_code == 410


def test_a_browser_that_was_another_guest_loses_nothing(client):
    phone = Client()
    theirs, own = practise(client), practise(phone)
    former = phone.session["guest_id"]
    phone.post(new_link(client))
    assert (hand_of(phone, own), hand_of(client, own)) == ([], [])
    client.post("/guest/", {"be": former})
    phone.post("/guest/", {"be": former})
    assert (len(hand_of(phone, own)), hand_of(phone, theirs), hand_of(client, own)) == (7, [], [])
    sign_in(phone, (account := make_user()).username)
    assert account.seats.count() == 2


def test_an_account_is_asked_to_sign_out_and_has_no_link(client):
    match, signed_in = practise(client), visitor(make_user())
    assert "Sign out, and open the link again" in signed_in.post(new_link(client)).text
    assert hand_of(signed_in, match) == []
    assert [one.post("/guest/").url for one in (signed_in, Client())] == ["/", "/"]


def test_the_guests_page_warns_of_finished_matches_that_will_be_deleted(client):
    match = practise(client)
    Match.objects.update(ended_at=timezone.now())
    assert match not in client.get("/guest/").text
    neglect(timezone.now(), 24)
    assert match in client.get("/guest/").text
