"""What the sockets of pages away from the table say, on a real site."""

from contextlib import ExitStack

import pytest
from django.utils import timezone

from games.engine import GAMES
from games.frames import topics
from lobby.models import Queue
from lobby.services import asking, joining
from lobby.services.joining import Setup
from lobby.tournaments.services import entering
from tests.support.matches import make_user
from tests.support.tournaments import make_tournament

pytestmark = pytest.mark.both_databases
SETUP = Setup(GAMES["duel"], "", 15)


def test_every_page_of_a_crowd_hears_of_a_burst_of_changes_and_ends_on_the_last(site):
    with ExitStack() as stack:
        crowd = [
            stack.enter_context(site.socket("/ws/pages/?topic=lobby&since=0")) for _ in range(20)
        ]
        for _ in range(50):
            topics.changed("lobby")
        last = topics.revisions(["lobby"])["lobby"]
        for socket in crowd:
            socket.next("changed", lambda message: message["revision"] == last)
        assert sum('"changed"' in frame for socket in crowd for frame in socket.frames) < 20 * 50


def test_a_page_hears_of_what_changed_while_it_loaded_and_of_no_other_player(site):
    ana, ben = make_user(), make_user()
    topics.changed("table.old", players=[ana.pk])
    since = topics.revisions(["table.old"])["table.old"] + 1
    asked = f"topic=table.old&topic=table.new&topic=player.{ben.pk}&since={since}"
    while topics.revisions(["table.new"]).get("table.new", 0) < since:
        topics.changed("table.new", players=[ben.pk])
    with site.socket(f"/ws/pages/?{asked}", ana) as page:
        assert page.next("changed")["topic"] == "table.new"
        topics.changed(players=[ana.pk, ben.pk])
        assert page.next("changed")["topic"] == "player"


def test_the_documented_messages_follow_the_same_changes(site):
    ana, ben, now = make_user(), make_user(), timezone.now()
    tournament = make_tournament(ana)
    with (
        site.socket("/ws/lobby/", ben) as lobby,
        site.socket(f"/ws/tournaments/{tournament.pk}/") as board,
    ):
        assert lobby.next("challenges")["tables"] == []
        lobby.next("tables")
        assert board.next("tournament")["revision"] == 0
        table = asking.challenge(ana, ben, SETUP, now)
        lobby.next("notices")
        assert lobby.next("challenges")["tables"] == [table.pk]
        joining.find_match(ana, [Queue("draw", "quick")], now)
        lobby.next("tables")
        entering.enter(ben, tournament.pk, now)
        assert board.next("tournament")["revision"] == 1
