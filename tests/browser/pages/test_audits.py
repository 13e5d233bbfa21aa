"""Home, the guides, the account pages and the error pages pass every audit."""

import re

import pytest
from allauth.account.models import EmailAddress
from django.template.loader import render_to_string
from playwright.sync_api import expect

from games.engine import GAMES
from games.models import Kind
from tests.browser import audit
from tests.browser.audit import audit_everywhere
from tests.support.matches import PASSWORD, make_user, new_match


def submit(page, button, **fields):
    for name, value in fields.items():
        page.locator(f"input[name={name}]").fill(value)
    with page.expect_navigation():
        page.get_by_role("main").get_by_role("button", name=button).click()


def test_each_check_finds_a_fault(new_page):
    page = new_page(viewport=audit.PHONE)
    page.set_content('<button></button><p style="width: 900px">Read <a href="/">this</a>.</p>')
    assert len(audit.small_targets(page)) == 1
    assert len(audit.missing_metadata(page)) == 3
    assert audit.sideways_scroll(page)
    assert any(found.startswith("button-name") for found in audit.serious_violations(page))


def test_home_with_a_long_name_and_matches_to_continue(new_page):
    player = make_user("W" * 20)
    for game in GAMES:
        new_match(game, [player], kind=Kind.PRACTICE)
    page = new_page(player)
    page.goto("/")
    page.get_by_role("button", name=player.username).click()
    expect(page.get_by_role("link", name="Sign out")).to_be_visible()
    audit_everywhere(page)


def test_the_main_links_share_a_line_on_a_phone(new_page):
    page = new_page(viewport=audit.PHONE)
    page.goto("/")
    links = page.get_by_role("navigation", name="Main").get_by_role("link").all()
    assert len({link.bounding_box()["y"] for link in links}) == 1


@pytest.mark.parametrize("path", [*(f"/rules/{game}/" for game in GAMES), "/strategy/"])
def test_a_guide_draws_every_diagram(new_page, path):
    page = new_page()
    page.goto(path)
    expect(page.locator("[data-diagram]:has(.tile)")).to_have_count(page.locator("figure").count())
    audit_everywhere(page)


def test_signing_up_out_and_in(new_page):
    page = new_page()
    page.goto("/accounts/signup/")
    submit(page, "Sign up", username="marta", password1=PASSWORD, password2="something else")
    expect(page.locator("[name=password2]")).to_have_accessible_description(re.compile("same"))
    audit_everywhere(page)
    submit(page, "Sign up", password1=PASSWORD, password2=PASSWORD)

    page.goto("/accounts/logout/")
    audit_everywhere(page)
    submit(page, "Sign out")

    page.goto("/accounts/login/?next=/accounts/password/change/")
    submit(page, "Sign in", login="marta", password="not the password")
    expect(page.get_by_role("alert")).to_contain_text("not correct")
    audit_everywhere(page)
    submit(page, "Sign in", password=PASSWORD)
    expect(page.get_by_role("heading", name="Change password")).to_be_visible()
    audit_everywhere(page)


def test_email_addresses(new_page):
    player = make_user(email=f"{'long' * 12}@example.com")
    EmailAddress.objects.create(user=player, email=player.email, primary=True)
    page = new_page(player)
    page.goto("/accounts/email/")
    audit_everywhere(page)


def test_resetting_a_password_from_its_email(new_page, site):
    player = make_user(email="forgetful@example.com")
    EmailAddress.objects.create(user=player, email=player.email, primary=True, verified=True)
    page = new_page()
    page.goto("/accounts/password/reset/")
    audit_everywhere(page)
    submit(page, "Send the link", email=player.email)
    page.goto(re.findall(r"/accounts/password/reset/key/\S+", site.log)[-1])
    audit_everywhere(page)
    submit(page, "Change password", password1="a newer secret", password2="a newer secret")
    player.refresh_from_db()
    assert player.check_password("a newer secret")


def test_404(new_page):
    page = new_page(expected_errors=["404"])
    assert page.goto("/nowhere/").status == 404
    expect(page.locator(".tile")).to_have_count(3)
    audit_everywhere(page)


def test_other_error_pages(new_page):
    def show(route):
        html = render_to_string(route.request.url.rpartition("/")[2])
        route.fulfill(body=html, content_type="text/html")

    page = new_page()
    page.route("**/*.html", show)
    for name in ("400", "403", "403_csrf", "429", "500"):
        page.goto(f"/{name}.html")
        audit_everywhere(page)
