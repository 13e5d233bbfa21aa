"""DOMINOES_NAME, the welcome and the contact address."""

import json
import re
import subprocess
import sys
from email import message_from_string, policy

import pytest
from django.template.loader import render_to_string
from django.utils.html import escape
from pytest_django.asserts import assertContains, assertNotContains

from dominoes_site.moderation.models import Action, Welcome
from tests.dominoes_site.notifications.sending import send, tell
from tests.support.accounts import choose_password, reset_link, visitor
from tests.support.matches import make_user
from tests.support.moderation import client_of, make_moderator, resigned_match
from tests.support.push_service import PushService
from tests.support.site import site_environment

NAME = """Peña "<b>100%s</b>", d'Ana & %(name)s"""
WELCOME = "/admin/moderation/welcome/"
#: The game, as opposed to the site.
TILES = re.compile(r"Draw Dominoes|Dominoes on green felt")

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _named(settings):
    settings.SITE_NAME, settings.HAS_OWN_NAME = NAME, True


@pytest.mark.parametrize("language", ["en", "es", "pt-br"])
def test_pages_have_the_name_as_text_and_no_other(language):
    match = resigned_match(ann := make_user(language=language), make_user())
    paths = ["/", "/offline/", "/settings/close/", "/accounts/email/", "/api/v1/docs/"]
    paths += ["/widgets/leaderboard/duel/", f"/matches/{match.id}/", f"/matches/{match.id}/replay/"]
    pages = [visitor(ann).get(path, {"lang": language}).text for path in paths]
    for page in [*pages, render_to_string("500.html")]:
        assert f" · {escape(NAME)}</title>" in page
        assert "<b>100" not in page
        assert "&amp;lt;" not in page
        assert "Dominoes" not in TILES.sub("", page)


def test_the_installed_app_has_the_name(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["short_name"]) == (NAME, NAME)
    assertContains(client.get("/service-worker.js"), json.dumps(NAME))


def test_mail_has_the_name_as_it_was_typed(client, mailoutbox):
    make_user(email="ann@example.com")
    client.post("/accounts/password/reset/", {"email": "ann@example.com"})
    choose_password(client, reset_link(mailoutbox[0]), "a new long password")
    assert mailoutbox[0].body.startswith(f"Hello from {NAME}!")
    assert mailoutbox[1].subject == f"Your {NAME} password has changed"


def test_a_notification_says_which_site_it_is_from(settings):
    with PushService() as service:
        settings.PUSH_ORIGINS = [service.origin]
        device = service.subscribe(visitor(ann := make_user()))
        tell(ann)
        send()
    assert device.inbox[0]["title"] == f"Settings · {NAME}"


def test_what_is_settled_at_start_up_has_the_name():
    script = (
        "import django, json; django.setup(); from django.conf import settings as s;"
        "from django.core.mail import EmailMessage;"
        "from dominoes_site.moderation.admin.site import site;"
        "mail = EmailMessage(s.ACCOUNT_EMAIL_SUBJECT_PREFIX + 'Hi').message().as_string();"
        "print(json.dumps([mail, site.site_header, s.SPECTACULAR_SETTINGS['TITLE']]))"
    )
    typed = "  " + NAME.replace(" ", " \n")
    variables = site_environment(DOMINOES_NAME=typed, DEFAULT_FROM_EMAIL="club@example.org")
    text, admin, api = json.loads(
        subprocess.check_output([sys.executable, "-c", script], env=variables)
    )
    mail = message_from_string(text, policy=policy.default)
    [sender] = mail["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (NAME, "club@example.org")
    assert mail["Subject"].strip() == f"[{NAME}] Hi"
    assert (admin, api) == (f"{NAME} moderation", f"{NAME} API")


def test_staff_write_a_welcome_that_stays_text(client):
    desk = client_of(make_moderator())
    form = {"text": "Thursdays at <b>7</b>.\r\nBring a friend.", "contact": "<ann@example.org>"}
    for _ in range(2):
        assert desk.post(WELCOME, form).url == WELCOME
    assertContains(client.get("/"), "Thursdays at &lt;b&gt;7&lt;/b&gt;.\nBring a friend.")
    for path in ("/", "/accounts/password/reset/done/"):
        assertContains(client.get(path), "&lt;ann@example.org&gt;")
    assert Action.objects.filter(kind="welcome").count() == 1

    assertContains(desk.post(WELCOME, form | {"text": "x" * 501}), "at most 500 characters")
    assertContains(desk.get(WELCOME), "Bring a friend.")
    desk.post(WELCOME, {"text": "", "contact": ""})
    assertNotContains(client.get("/"), "welcome-heading")


def test_nobody_else_writes_it():
    for user in (make_user(), make_user(is_staff=True)):
        assert client_of(user).post(WELCOME, {"text": "Hi"}, follow=True).status_code == 403
    assert not Welcome.objects.exists()
