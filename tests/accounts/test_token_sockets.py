"""Tokens at the sockets of a real site, which is for members only so that its gate is met too."""

import logging

import httpx
import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from accounts import tokens
from dominoes_site.config.logs import DiscreetFormatter
from dominoes_site.moderation import actions
from games.models import Kind
from tests.support.accounts import visitor
from tests.support.bots import make_bot, token_for
from tests.support.matches import make_user, new_match

LOBBY = "/ws/lobby/?personal"


@pytest.fixture(scope="module")
def site_variables():
    return {"DOMINOES_MEMBERS_ONLY": "true"}


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("nothing")
    return closed.value.rcvd.code


def test_a_bot_hears_of_a_challenge_accepts_it_and_takes_its_seat(site):
    bot = make_bot()
    token = token_for(bot)
    with site.socket(LOBBY, token=token) as lobby:
        assert lobby.next("challenges")["tables"] == []
        visitor(make_user()).post(f"/players/{bot.username}/challenge/", {"game": "duel"})
        [table] = lobby.next("challenges")["tables"]
        headers = {"Authorization": f"Bearer {token}"}
        joined = httpx.post(f"{site.url}/tables/{table}/join/", headers=headers, trust_env=False)
        assert lobby.next("match")["url"] == joined.headers["Location"]
    with site.socket("/ws" + joined.headers["Location"], token=token) as socket:
        assert socket.next("state")["seat"] == bot.seats.get().index
    assert token not in site.log_since_launch


def test_a_socket_says_why_it_refuses_a_token(site):
    for path, token, words in [
        (LOBBY, "dom_wrong", "mistyped"),
        (LOBBY, token_for(make_user()), "bot account"),
        ("/ws/pages/", token_for(make_bot()), "No token opens"),
    ]:
        with site.socket(path, token=token) as socket:
            assert words in socket.next("refused")["message"]
            assert closing_code(socket) == 4401


def test_revoking_a_token_closes_its_sockets_and_a_ban_closes_the_rest(site):
    bot = make_bot()
    first, second = token_for(bot, "first"), token_for(bot, "second")
    match = new_match(people=[bot, make_user()], kind=Kind.PRIVATE, clocked=False)
    with site.table(match, token=first) as table, site.socket(LOBBY, token=second) as lobby:
        table.next("state")
        lobby.next("challenges")
        tokens.revoke(bot, bot.tokens.get(name="first").pk)
        assert closing_code(table) == 4401
        visitor(make_user()).post(f"/players/{bot.username}/challenge/", {"game": "duel"})
        assert lobby.next("challenges")["tables"]
        actions.ban(bot, None, actions.Decision(None, "Rude", timezone.now()))
        assert closing_code(lobby) == 4401


def test_no_log_line_holds_a_token():
    token = tokens.PREFIX + "5a" * 20
    record = logging.makeLogRecord({"msg": f"Invalid header: Bearer {token}"})
    assert DiscreetFormatter().format(record).endswith("Bearer [hidden]")
