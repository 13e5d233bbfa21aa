import pytest
from django.conf import settings
from django.test import Client

from games.engine import GAMES
from games.tasks import review_seat
from tests.support.computers import review_with
from tests.support.site import session_of


@pytest.fixture
def client_of(db):
    """Makes a client for an account or a guest, or with None for a stranger."""

    def make(player):
        client = Client()
        if player:
            client.cookies[settings.SESSION_COOKIE_NAME] = session_of(player)
        return client

    return make


@pytest.fixture
def jobs(monkeypatch):
    """The seats whose review was queued. `review_seat(seat_id)` does one, on few samples."""
    queued = []
    monkeypatch.setattr(review_seat, "delay", queued.append)
    for game in GAMES:
        review_with(monkeypatch, game, 64)
    return queued
