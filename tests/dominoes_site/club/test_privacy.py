"""The privacy page accounts for all that is stored, and follows the code and the settings."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Invitation, User
from accounts.outbox import posting

#: Each heading's id, and the models that the text under it speaks of. To add a model, say on the
#: page what it keeps and for how long, and then list it here.
TOLD = {
    "account": """accounts.User accounts.RecoveryCode account.EmailAddress
        account.EmailConfirmation mfa.Authenticator games.Attempt""",
    "programs": "accounts.Token",
    "invitation": "accounts.Invitation",
    "guests": "games.SeatLink",
    "matches": """games.Match games.Seat games.Round games.StoredMove games.SeatReview lobby.Table
        lobby.Booking lobby.Invite ratings.Rating ratings.RatingChange tournaments.Tournament
        tournaments.Season tournaments.Side tournaments.Entrant tournaments.Merge
        tournaments.Pairing tournaments.Appearance tournaments.Participation""",
    "friends": "accounts.Follow accounts.Block games.Connection games.Topic",
    "notifications": "outbox.Subscription outbox.Push outbox.Switches outbox.Mail",
    "moderation": """moderation.Report moderation.Action accounts.ReservedName
        moderation.Evidence moderation.JudgedSeat tournaments.BarredName admin.LogEntry""",
    "browser": "sessions.Session",
}
ABOUT_NOBODY = """auth.Group auth.Permission contenttypes.ContentType games.Downtime games.Process
    moderation.Welcome outbox.SiteKey ratings.ScoreCount upkeep.Alarm upkeep.ErrorCount
    upkeep.LastSweep"""
#: What the page says of an account covers these. Nothing ever fills in the first two.
OF_A_USER = """first_name last_name id username password email date_joined last_login is_active
    is_staff is_superuser is_guest guest_name guest_link wins losses banned_at banned_until
    ban_reason cut_off_at picture colour hides_presence language browser_language is_bot"""

pytestmark = pytest.mark.django_db


def test_every_model_is_on_the_page_or_is_about_nobody(client):
    told, impersonal = " ".join(TOLD.values()).split(), ABOUT_NOBODY.split()
    assert {model._meta.label for model in apps.get_models()} == {*told, *impersonal}
    for model in map(apps.get_model, impersonal):
        related = {field.related_model for field in model._meta.fields if field.related_model}
        assert not {each._meta.label for each in related} & set(told), model
    assert {field.name for field in User._meta.fields} == set(OF_A_USER.split())

    Invitation.objects.create(secret="1", created_at="2030-01-01T00:00Z")
    page = client.get("/privacy/")
    for heading in TOLD:
        assertContains(page, f'<h3 id="{heading}">')


def test_its_durations_are_the_codes(client, settings, monkeypatch):
    settings.MEMBERS_ONLY, settings.SESSION_COOKIE_AGE = True, 24 * 60 * 60
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"api": (1, 36 * 60 * 60)}
    monkeypatch.setattr(Invitation, "LASTS", timedelta(days=11))
    page = client.get("/privacy/")
    for words in ("for 1 day from", "for 36 hours at most", "deleted after 11 days."):
        assertContains(page, words)
    assert ("copies of the last 7 days" in page.text) == (connection.vendor == "sqlite")


@pytest.mark.parametrize(
    ("setting", "value", "said", "unsaid"),
    [
        ("MEMBERS_ONLY", False, "Anyone can see your username", "Who invited you"),
        ("MEMBERS_ONLY", True, "Other visitors see nothing of you", "without an account"),
        ("EMAIL_BACKEND", posting.SMTP, "mail server gets your email", "sends no mail"),
        ("EMAIL_BACKEND", posting.DUMMY, "sends no mail", "A mail is kept"),
        ("PUSH_ORIGINS", ["https://push.example.org"], "push.example.org", "googleapis"),
    ],
)
def test_it_follows_the_settings(client, settings, setting, value, said, unsaid):
    setattr(settings, setting, value)
    assertContains(page := client.get("/privacy/"), said)
    assertNotContains(page, unsaid)


def test_the_footer_and_the_sign_up_form_lead_to_it(client):
    assertContains(client.get("/"), 'href="/privacy/"', count=1)
    assertContains(client.get("/accounts/signup/"), 'href="/privacy/"', count=2)
