import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertRedirects

from accounts.emblems import Colour, Picture
from accounts.models import User
from dominoes_site.account_data.closing import close_account
from games.catalogue.birds import BIRDS
from tests.support.accounts import visitor
from tests.support.matches import PASSWORD, make_guest, make_user
from tests.support.moderation import client_of
from tests.support.programs import ROOT

pytestmark = pytest.mark.django_db

PAGE = "/settings/emblem/"
CAT = {"picture": "cat", "colour": "teal"}


def stored(player):
    return User.objects.values("picture", "colour").get(pk=player.pk)


def test_a_chosen_emblem_is_on_the_profile_until_the_account_is_closed(client):
    ann = make_user("ann")
    assertRedirects(client_of(ann).post(PAGE, CAT), "/settings/")
    assertContains(client.get("/players/ann/"), 'data-emblem="cat" data-colour="teal"')
    close_account(ann, timezone.now())
    assert stored(ann) == {"picture": "", "colour": ""}


@pytest.mark.parametrize("wrong", [{"picture": "owl"}, {"colour": '"><b>'}, {"colour": ""}])
def test_only_the_drawn_set_may_be_chosen(wrong):
    ann = make_user()
    assertContains(client_of(ann).post(PAGE, CAT | wrong), "Choose a picture", status_code=400)
    assert stored(ann) == {"picture": "", "colour": ""}


def test_a_visitor_who_has_not_played_is_asked_to_sign_in(client):
    assertRedirects(client.post(PAGE, CAT), f"/accounts/login/?next={PAGE}")


@pytest.mark.parametrize("own", [{}, {"picture": "sun", "colour": "red"}])
def test_a_guests_choice_passes_to_an_account_that_has_made_none(own):
    ann, browser = make_user("ann", **own), visitor(make_guest())
    assertRedirects(browser.post(PAGE, CAT), PAGE)
    browser.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert stored(ann) == (own or CAT)


def test_eight_who_arrive_together_have_different_pictures():
    assert len({make_guest().emblem.picture for _ in range(8)}) == 8


def test_every_emblem_is_drawn():
    styles = (ROOT / "static/css/site/emblems.css").read_text()
    for name in [*Picture.values, *BIRDS]:
        assert f'"../../emblems/{name}.svg"' in styles
        assert (ROOT / f"static/emblems/{name}.svg").exists()
    for name in Colour.values:
        assert f'[data-colour="{name}"]' in styles
