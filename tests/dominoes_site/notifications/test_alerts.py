"""Being told that a rated table waits, for those who ask."""

import pytest
from django.utils import timezone

from accounts.blocks import block
from lobby.models import Queue
from lobby.services import joining
from tests.dominoes_site.notifications.sending import send
from tests.dominoes_site.notifications.test_occasions import open_a_page
from tests.support.accounts import visitor
from tests.support.lobby import sweep_tables
from tests.support.matches import make_guest, make_user, new_match, seconds

pytestmark = pytest.mark.django_db


class Asker:
    def __init__(self, service, *games):
        self.player, self.start = make_user(), timezone.now()
        self.browser = visitor(self.player)
        self.device = service.subscribe(self.browser)
        self.ask(*games)

    def ask(self, *games):
        self.browser.post("/notifications/", {"alert_games": games})

    def hears_of(self, game, minute=0, waited=25, host=None):
        """The titles that come when someone sits down at that minute, and waits so long."""
        host, now, before = host or make_user(), self.start + seconds(60 * minute), self.titles
        joining.find_match(host, [Queue(game, "quick")], now)
        for _ in range(2):
            sweep_tables(now + seconds(waited))
            send(waited, now)
        joining.leave_table(host)
        return self.titles[len(before) :]

    @property
    def titles(self):
        return [push["title"] for push in self.device.inbox]


def test_only_a_table_of_their_game_that_has_had_to_wait_is_told_of(service):
    ann = Asker(service)
    assert ann.hears_of("draw") == []
    ann.ask("draw", "partners")
    assert ann.hears_of("all-fives") == ann.hears_of("draw", waited=5) == []
    assert ann.hears_of("draw") == ["A rated table is waiting for Draw Dominoes"]
    assert ann.device.inbox[0]["url"] == "/lobby/"


def test_it_comes_once_an_hour_at_most_even_if_asked_for_afresh(service):
    ann = Asker(service, "draw")
    assert len(ann.hears_of("draw")) == 1
    ann.ask()
    ann.ask("draw", "partners")
    assert ann.hears_of("partners", minute=59) == []
    assert len(ann.hears_of("partners", minute=60)) == 1


@pytest.mark.parametrize(
    "hinder",
    [
        lambda ann, host: block(host, ann),
        lambda ann, host: open_a_page(ann),
        lambda ann, host: new_match(people=[ann, make_user()]),
    ],
)
def test_nobody_is_told_who_is_here_already_or_could_not_sit_down(service, hinder):
    ann, host = Asker(service, "draw"), make_user()
    hinder(ann.player, host)
    assert ann.hears_of("draw", host=host) == []


def test_only_accounts_are_offered_it_and_only_for_rated_games():
    account = visitor(make_user())
    assert account.post("/notifications/", {"alert_games": "block"}).status_code == 400
    assert 'name="alert_games"' in account.get("/settings/").text
    assert 'name="alert_games"' not in visitor(make_guest()).get("/notifications/").text
