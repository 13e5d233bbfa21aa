"""A closed site with a long name, on a phone."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from dominoes_site.moderation import actions
from tests.browser.accounts import sign_up
from tests.browser.audit import PHONE, audit

NAME = 'Peña "El <Doble> Seis" 100% de San Cristóbal ' + "Supercalifragilístico" * 2


@pytest.fixture(scope="module")
def site_variables():
    return {"DOMINOES_NAME": NAME, "DOMINOES_MEMBERS_ONLY": "true"}


def test_a_stranger_is_invited_in_and_every_page_fits(new_page):
    page = new_page(viewport=PHONE, locale="pt-BR", expected_errors=["status of 403"])
    invitation = actions.invite(None, "seed", "", timezone.now()).path
    for path in ("/", "/accounts/signup/", invitation):
        page.goto(path)
        expect(page.locator(".brand")).to_have_text(NAME)
        audit(page)
    sign_up(page, "a_name_of_some_size", invitation)
    expect(page).to_have_url("/lobby/")
    audit(page)
    name, account = (page.locator(part).bounding_box() for part in (".brand", ".account-name"))
    assert name["x"] + name["width"] <= account["x"]
