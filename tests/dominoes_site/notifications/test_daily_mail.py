from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import User
from accounts.outbox import posting
from accounts.outbox.models import Switches
from accounts.outbox.tasks import sweep_outbox
from dominoes_site.notifications.daily_mail import mail_waiting_turns
from games.models import Kind
from tests.support import matches
from tests.support.accounts import visitor
from tests.support.mail_server import MailServer
from tests.support.matches import PASSWORD, make_user
from tests.support.scene import START

pytestmark = pytest.mark.django_db


def hours(count):
    return START + timedelta(hours=count)


def choose_mail(account):
    visitor(account).post("/notifications/", {"daily_mail": "on"})


def turn_for(account, since=0, rival=None):
    """A match that waits for them to take their seat."""
    people = [account, rival or make_user()]
    return matches.new_match(people=people, kind=Kind.PRIVATE, clocked=False, now=hours(since))


@pytest.fixture
def ann():
    account = make_user("ann", email="ann@example.org")
    EmailAddress.objects.create(user=account, email=account.email, verified=True, primary=True)
    return account


def test_one_mail_lists_every_turn_in_the_accounts_language(ann, mailoutbox):
    choose_mail(ann)
    User.objects.update(language="es")
    rival = make_user("guest-0000", is_guest=True, guest_name="Tom & Jo")
    waiting = [turn_for(ann, rival=rival), turn_for(ann, since=1.5)]
    mail_waiting_turns(hours(2))
    [mail] = mailoutbox
    assert (mail.to, mail.subject) == ([ann.email], "2 partidas de Dominoes te esperan")
    assert "Duelo con Tom & Jo\n" in mail.body
    assert all(f"http://testserver/matches/{match.id}/\n" in mail.body for match in waiting)


def test_it_comes_once_a_day_at_most_and_only_with_a_new_turn(ann, mailoutbox):
    def mails_by(hour):
        mail_waiting_turns(hours(hour))
        return len(mailoutbox)

    choose_mail(ann)
    turn_for(ann)
    assert [mails_by(0.9), mails_by(1), mails_by(1)] == [0, 1, 1]
    turn_for(ann, since=2)
    assert [mails_by(24.9), mails_by(25), mails_by(100)] == [1, 2, 2]


def test_it_is_only_for_whoever_is_awaited_and_has_asked(ann, mailoutbox):
    match = matches.deal(turn_for(ann), START)
    other = next(seat.user for seat in match.seat_list if seat.user != ann)
    User.objects.filter(pk=other.pk).update(email="bob@example.org")
    EmailAddress.objects.create(user=other, email="bob@example.org", verified=True)
    mail_waiting_turns(hours(2))
    assert not mailoutbox
    for account in (ann, other):
        choose_mail(account)
    mail_waiting_turns(hours(2))
    assert [mail.to for mail in mailoutbox] == [[matches.user_at(match, match.state.turn).email]]


def test_it_needs_a_confirmed_address(ann, mailoutbox):
    choose_mail(ann)
    turn_for(ann)
    browser = visitor(ann)
    assert 'name="daily_mail"' in browser.get("/settings/").text
    browser.post("/accounts/email/", {"email": "new@example.org", "password": PASSWORD})
    mailoutbox.clear()
    mail_waiting_turns(hours(2))
    assert not mailoutbox
    assert 'name="daily_mail"' not in browser.get("/settings/").text
    choose_mail(bob := make_user(email="bob@example.org"))
    assert not Switches.objects.get(user=bob).daily_mail


def test_one_click_stops_it_and_opening_the_link_does_not(settings, ann):
    choose_mail(ann)
    turn_for(ann)
    with MailServer() as server:
        settings.EMAIL_BACKEND = posting.SMTP
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        server.work()
        mail_waiting_turns(hours(2))
        sweep_outbox()
    [mail] = server.inbox
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = dict(mail.raw_items())["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    assert link in mail.get_content().split()

    mailbox, path = Client(enforce_csrf_checks=True), urlsplit(link).path
    assert "Stop this mail" in mailbox.get(path).text
    assert mailbox.post(f"{path[:-1]}x/").status_code == 404
    assert Switches.objects.get().daily_mail
    for _ in range(2):
        assert mailbox.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert not Switches.objects.get().daily_mail
