"""Filling in the account pages' forms."""

import re

from django.conf import settings
from django.test import Client
from django.utils.html import escape

from tests.support.matches import PASSWORD
from tests.support.site import session_of


def visitor(player):
    """A client with the session of an account or a guest."""
    client = Client()
    client.cookies[settings.SESSION_COOKIE_NAME] = session_of(player)
    return client


def sign_up(client, username, email="", password=PASSWORD):
    form = {"username": username, "email": email, "password1": password, "password2": password}
    return client.post("/accounts/signup/", form)


def sign_in(client, username, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": username, "password": password}, **extra)


def reset_link(mail):
    return re.search(r"http://testserver(\S+)", mail.body)[1]


def choose_password(client, link, password):
    return client.post(client.get(link).url, {"password1": password, "password2": password})


def badged(name, badge="Guest"):
    """A name as a page shows it with its badge."""
    return f'<bdi>{escape(name)}</bdi> <span class="badge name-badge">{badge}</span>'
