"""What a match costs the database, and that what a process remembers of it never misleads."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.models import Connection, Match, new_id
from games.realtime.switchboard import switchboard
from games.services import dealing, moves, presence, rematches
from games.services.changes import FRESH_FOR, changing
from games.sockets.match import MatchConsumer
from tests.support import matches
from tests.support.scene import Scene
from tests.support.site import session_of

pytestmark = pytest.mark.django_db(transaction=True)

USUAL_DUEL_MOVES = 28
#: At most, with BEGIN and COMMIT. SQLite needs a statement for each row that it writes.
USUAL_DUEL_STATEMENTS = {"postgresql": 60, "sqlite": 182}


def identify(session):
    socket = MatchConsumer()
    socket.scope, socket.session_key = {"headers": []}, session
    return socket._identify("")[0]


def play_duel(match_id, sessions, now, counted):
    """All that the players' sockets ask for, until they leave for the rematch."""
    with counted():
        users = [identify(session) for session in sessions]
        sockets = [
            Connection(new_id(), process_id=matches.TEST_PROCESS, user_id=user, match_id=match_id)
            for user in users
        ]
        for socket in sockets:
            presence.arrive(socket, now)
        for user in users:
            dealing.mark_ready(match_id, user, now, 1, "")
    while (match := matches.reload(Match(id=match_id))).is_live:
        move = random.choice(match.rules.legal_moves(match.state))
        with counted():
            moves.submit_move(match_id, match.seat_on_turn.user_id, match.version, move, now)
    with counted():
        for user in users:
            rematches.wish_rematch(match_id, user, True, now)
        for socket in sockets:
            presence.depart(socket, now)
    return matches.reload(match)


def test_a_rated_duel_from_one_rematch_to_the_next_stays_within_its_statements():
    scene, captures = Scene(), []
    sessions = [session_of(user) for user in User.objects.all()]

    def counted():
        captures.append(CaptureQueriesContext(connection))
        return captures[-1]

    duel = play_duel(scene.match.id, sessions, scene.now, counted)
    # A draw may move no score, and so be settled in fewer.
    while duel.id == scene.match.id or not duel.state.winners:
        captures.clear()
        duel = play_duel(duel.rematch_id, sessions, scene.now, counted)

    a_move = len(captures[1])
    turnover = sum(map(len, captures)) - a_move * duel.moves.count()
    assert duel.rated
    assert a_move * USUAL_DUEL_MOVES + turnover <= USUAL_DUEL_STATEMENTS[connection.vendor]


def test_a_remembered_seat_that_has_changed_hands_is_not_given_to_its_old_player():
    scene, heir = Scene().deal(), matches.make_user()
    former = Connection(
        new_id(), process_id=matches.TEST_PROCESS, user_id=scene.user_id(0), match_id=scene.match.id
    )
    with changing(scene.match.id, scene.now) as match:
        match.seat_list[0].user_id = heir.pk
    assert presence.arrive(former, scene.now) is None
    assert Connection.objects.get(pk=former.pk).match is None


def test_a_tab_that_another_process_holds_keeps_its_player_present():
    scene = Scene().deal()
    with changing(scene.match.id, scene.now) as match:
        tab = {"process_id": matches.TEST_PROCESS, "user_id": scene.user_id(0)}
        match.to_save.append(Connection(new_id(), match=match, opened_at=scene.now, **tab))
    scene.leave(0)
    assert scene.seen_by(1)["players"][0]["present"]


def test_a_new_name_reaches_the_table_within_a_minute(monkeypatch):
    scene, pushed = Scene(), []
    monkeypatch.setattr(switchboard, "publish", lambda topic, push: pushed.append(push))
    User.objects.filter(pk=scene.user_id(0)).update(username="renamed")
    scene.now += FRESH_FOR
    scene.ready(1)
    assert '"renamed"' in pushed[-1]["spectators"]
