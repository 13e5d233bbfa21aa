"""Bot accounts and their tokens."""

from datetime import timedelta

from django.test import Client, RequestFactory
from django.utils import timezone

from accounts import tokens
from tests.support.matches import make_user


def make_bot(username=None, **fields):
    return make_user(username, is_bot=True, **fields)


def token_for(account, name="Tests"):
    request, now = RequestFactory().get("/"), timezone.now()
    return tokens.make(request, account, name, "seed", now, resent=timedelta(0))


def program(token):
    """A client that has a token and nothing else, not even a way past the CSRF check."""
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})
