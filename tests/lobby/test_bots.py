"""Bot accounts: where they may play, how much, and how they are marked and found."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.blocks import block
from accounts.follows import follow
from games import bot_limits
from games.engine import GAMES
from games.frames.snapshots import snapshot
from games.models import Kind, Match
from games.refusals import RefusedError
from games.services.endings import abort_by_moderator
from games.services.rematches import wish_rematch
from lobby import bots
from lobby.models import Queue, Table
from lobby.services import asking, hosting, joining
from lobby.services.joining import Setup
from lobby.services.seating import LobbyError
from lobby.tournaments.services.entering import enter
from tests.support.accounts import badged, sign_in, visitor
from tests.support.bots import make_bot, program, token_for
from tests.support.friends import open_a_page
from tests.support.ladders import ban
from tests.support.matches import make_guest, make_user, new_match
from tests.support.tournaments import make_tournament

pytestmark = pytest.mark.django_db

DUEL, SLOW_DUEL = Setup(GAMES["duel"], "", 15), Setup(GAMES["duel"], "", None)
PARTNERS = Setup(GAMES["partners"], "quick", 15)


@pytest.fixture
def now():
    return timezone.now()


@pytest.fixture
def bot():
    return make_bot("robo")


def play(challenger, bot, now, setup=DUEL):
    match = joining.join_table(bot, asking.challenge(challenger, bot, setup, now).pk, now)
    assert isinstance(match, Match)
    return match


def test_a_bot_plays_only_by_challenge_or_invitation(bot, now):
    public = joining.find_match(make_user(), [Queue("duel")], now)
    listed = joining.open_private_table(make_user(), PARTNERS, now, is_listed=True)
    for attempt in (
        lambda: joining.find_match(bot, [Queue("duel")], now),
        lambda: joining.join_table(bot, public.pk, now),
        lambda: joining.join_table(bot, listed.pk, now),
        lambda: joining.open_private_table(bot, DUEL, now),
        lambda: enter(bot, make_tournament(make_user()).pk, now),
    ):
        with pytest.raises(LobbyError, match="only by challenge or invitation"):
            attempt()
    assert "only by challenge or invitation" in visitor(bot).get("/").text
    assert "only by challenge or invitation" not in visitor(make_user()).get("/").text
    assert visitor(bot).post("/play/duel/").status_code == 403
    assert not bot.bookings.exists()
    assert not bot.seats.exists()


def test_a_table_with_a_bot_cannot_be_listed(bot, now):
    table = joining.open_private_table(host := make_user(), PARTNERS, now)
    joining.join_table(bot, table.pk, now)
    with pytest.raises(LobbyError, match="listed"):
        hosting.set_listed(host, table.pk, True, now)


def test_a_bot_is_never_rated(bot, now):
    ann = make_user()
    for pair in ((ann, bot), (bot, ann)):
        with pytest.raises(LobbyError, match="never rated"):
            asking.challenge(*pair, DUEL, now, rated=True)
    assert "rated challenge" not in visitor(ann).get("/players/robo/challenge/").text
    assert not new_match(people=[ann, bot], kind=Kind.PUBLIC).rated


def test_a_bot_that_signs_in_takes_no_match_from_a_guest(bot):
    guest = make_guest()
    new_match(people=[guest], kind=Kind.PRACTICE)
    assert sign_in(visitor(guest), "robo").status_code == 302
    assert guest.seats.exists()
    assert not bot.seats.exists()


def test_a_bot_plays_several_clocked_matches_up_to_its_limit(bot, now):
    patient = asking.challenge(make_user(), bot, DUEL, now)
    matches = [play(make_user(), bot, now) for _ in range(bot_limits.AT_ONCE)]
    with pytest.raises(LobbyError, match="robo is playing as many matches as it may"):
        asking.challenge(make_user(), bot, DUEL, now)
    refusal = program(token_for(bot)).post(f"/tables/{patient.pk}/join/")
    assert refusal.status_code == 409
    assert bots.tables_that_want(bot, now) == []
    play(make_user(), bot, now, SLOW_DUEL)
    abort_by_moderator(matches[0].id, now)
    assert bots.tables_that_want(bot, now) == [patient.pk]
    joining.join_table(bot, patient.pk, now)
    with pytest.raises(RefusedError, match="as many matches as it may"):
        wish_rematch(matches[0].id, bot.pk, True, now)


def test_a_table_does_not_start_with_a_bot_that_has_since_filled_up(bot, now, monkeypatch):
    monkeypatch.setattr(bot_limits, "AT_ONCE", 1)
    table = joining.open_private_table(host := make_user(), PARTNERS, now)
    joining.join_table(bot, table.pk, now)
    play(make_user(), bot, now)
    with pytest.raises(LobbyError, match="as many matches"):
        hosting.start_early(host, table.pk, "easy", now)
    hosting.put_computer(host, table.pk, 2, "easy", now)
    assert isinstance(hosting.put_computer(host, table.pk, 3, "easy", now), Table)


def test_one_person_cannot_take_all_of_a_bots_matches(bot, now):
    ann = make_user()
    for _ in range(bot_limits.WITH_ONE_PLAYER):
        play(ann, bot, now, SLOW_DUEL)
    with pytest.raises(LobbyError, match="with one player"):
        play(ann, bot, now, SLOW_DUEL)
    play(make_user(), bot, now, SLOW_DUEL)


def test_bots_play_each_other_only_so_much(bot, now, monkeypatch):
    monkeypatch.setattr(bot_limits, "WITH_BOTS_A_DAY", 3)
    matches = [play(make_bot(), bot, now) for _ in range(bot_limits.WITH_BOTS_AT_ONCE)]
    with pytest.raises(LobbyError, match="as many other bots"):
        play(make_bot(), bot, now)
    for match in matches:
        abort_by_moderator(match.id, now)
    play(bot, make_bot(), now)
    with pytest.raises(LobbyError, match="in one day"):
        play(make_bot(), bot, now)
    play(make_user(), bot, now)
    play(make_bot(), bot, now + timedelta(hours=25))


def test_a_bot_is_asked_by_an_invite_and_by_playing_again(bot, now):
    ann = make_user()
    table = joining.open_private_table(ann, DUEL, now)
    follow(ann, bot, now)
    assert "robo" in visitor(ann).get(f"/tables/{table.pk}/friends/").text
    asking.invite(ann, table.pk, bot, now)
    assert bots.tables_that_want(bot, now) == [table.pk]
    abort_by_moderator(joining.join_table(bot, table.pk, now).id, now)
    assert bots.tables_that_want(bot, now) == []
    later = now + timedelta(minutes=1)
    joining.join_table(ann, table.pk, later)
    assert bots.tables_that_want(bot, later + timedelta(hours=1)) == []
    assert bots.tables_that_want(bot, later) == [table.pk]
    assert isinstance(joining.join_table(bot, table.pk, later), Match)


def test_a_bot_is_marked_wherever_its_name_appears(bot, now):
    ann = make_user(is_staff=True, is_superuser=True)
    browser, mark = visitor(ann), badged("robo", "Bot")
    match = play(ann, bot, now, SLOW_DUEL)
    players = snapshot(match, None, now)["players"]
    assert {each["name"]: each["bot"] for each in players} == {"robo": True, ann.username: False}
    assert mark in browser.get("/").text
    abort_by_moderator(match.id, now)
    for path in ("/players/robo/", "/players/?q=rob", f"/players/{ann.username}/"):
        assert mark in browser.get(path).text, path
    asking.challenge(bot, ann, DUEL, now)
    assert "robo (bot) challenges you" in browser.get("/lobby/").text
    assert browser.get("/api/v1/players/robo/").json()["bot"] is True
    for path in ("/admin/games/match/", f"/admin/accounts/user/{bot.pk}/change/"):
        assert "robo (bot)" in browser.get(path).text, path


def test_the_page_lists_the_online_bots_that_the_reader_may_challenge(bot):
    ann, blocker, banned, _offline = make_user(), make_bot("shy"), make_bot("bad"), make_bot("off")
    assert "/bots/" not in visitor(ann).get("/lobby/").text
    for player in (bot, blocker, banned, make_user("person")):
        open_a_page(player)
    block(blocker, ann)
    ban(banned)
    assert [one.user for one in visitor(ann).get("/bots/").context["bots"]] == [bot]
    assert [one.user for one in Client().get("/bots/").context["bots"]] == [bot, blocker]
    lobby = visitor(ann).get("/lobby/").text
    assert "Play a bot: 1 is online" in lobby
    assert "Nobody is waiting" in lobby
    visitor(ann).post("/players/shy/challenge/", {"game": "duel"})
    assert not Table.objects.exists()
    ban(ann)
    assert visitor(ann).get("/bots/").context["bots"] == []


def test_a_new_visitor_may_challenge_a_bot_but_no_person(bot, client):
    refused = client.post(f"/players/{make_user().username}/challenge/", {"game": "duel"})
    assert refused.url.startswith("/accounts/login/")
    for _ in range(5):
        waiting = client.post("/players/robo/challenge/", {"game": "duel"}, follow=True)
        assert "Waiting for robo (bot) to answer" in waiting.text
    [table_id] = bots.tables_that_want(bot, timezone.now())
    client.post(f"/tables/{table_id}/join/", {"name": "Ann"})
    match = joining.join_table(bot, table_id, timezone.now())
    assert {seat.name for seat in match.seats.all()} == {"Ann", "robo"}
    abort_by_moderator(match.id, timezone.now())
    assert client.post(f"/tables/{table_id}/join/").url == f"/tables/{table_id}/"
    assert bots.tables_that_want(bot, timezone.now()) == [table_id]
