"""Entering, finding a partner, withdrawing, and what becomes of an entrant's account."""

import pytest
from django.test import Client

from accounts.blocks import block
from accounts.models import User
from dominoes_site.account_data.closing import close_account
from dominoes_site.moderation import actions
from games.models import KEPT_FOR, Match
from lobby.services.seating import LobbyError
from lobby.tournaments.models import Entrant, Side, Tournament
from lobby.tournaments.services import organising
from tests.support import matches
from tests.support.accounts import badged, sign_in, sign_up
from tests.support.lapsing import neglect
from tests.support.moderation import client_of, decision
from tests.support.races import race
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db


def enter_as_guest(evening, name):
    client = Client()
    return client, client.post(f"{evening.url}join/", {"name": name}, follow=True)


def test_a_guest_enters_under_a_name_of_their_own_unless_it_is_listed():
    evening = Evening([matches.make_user("ana")])
    assert "has that name" in enter_as_guest(evening, "Aná")[1].text
    assert "nothing hidden" in enter_as_guest(evening, "a\u202eb")[1].text
    client, page = enter_as_guest(evening, "<b>Zoë")
    assert badged("<b>Zoë") in page.text
    assert "<b>Zoë" not in page.text
    client.post(f"{evening.url}join/", {"name": "Zoë"})
    assert [str(entrant) for entrant in Entrant.objects.all()] == ["ana", "Zoë"]
    listed = Evening(0, is_listed=True)
    assert client.post(f"{listed.url}join/").url.startswith("/accounts/login/")


@pytest.mark.parametrize("is_removed", [False, True])
def test_an_entry_that_is_out_frees_its_name_and_comes_back_under_another(is_removed):
    evening = Evening(3, rounds=4)
    first = evening.enter(matches.make_guest(), name="Zoë")
    evening.start()
    if is_removed:
        organising.remove(evening.id, evening.entrant_id(first), evening.now)
    else:
        evening.withdraw(first)
    assert "You are Zoë<" in enter_as_guest(evening, "Zoë")[1].text
    if is_removed:
        organising.readmit(evening.id, evening.entrant_id(first), evening.now)
    else:
        with pytest.raises(LobbyError, match="has that name"):
            evening.enter(first)
        evening.enter(first, name="Zoë 2")
    assert (str(evening.side(first)), evening.side(first).out) == ("Zoë 2", "")


@pytest.mark.parametrize(("rounds", "last_chance"), [(2, 1), (4, 2), (5, 3)])
def test_entry_is_open_until_half_the_rounds_are_played(rounds, last_chance):
    evening = Evening(4, rounds=rounds).start()
    for _ in range(last_chance - 1):
        evening.play_round()
        evening.start()
    late = evening.enter()
    assert (evening.points(late), evening.pairing(late)) == (0, None)
    evening.play_round()
    with pytest.raises(LobbyError, match="too late"):
        evening.enter()
    assert evening.start().pairing(late).round == last_chance + 1


@pytest.mark.django_db(transaction=True)
def test_of_two_who_race_for_the_last_room_one_gets_it():
    evening = Evening(0)
    users = User.objects.bulk_create(User(username=f"early{n}") for n in range(129))
    sides = Side.objects.bulk_create(Side(tournament_id=evening.id) for _ in range(127))
    Entrant.objects.bulk_create(
        Entrant(tournament_id=evening.id, side=side, user=user, entered_at=evening.now)
        for side, user in zip(sides, users, strict=False)
    )
    tries = [lambda user=user: evening.enter(user) for user in users[-2:]]
    assert "This tournament is full." in map(str, race(*tries, expected=LobbyError))
    assert Entrant.objects.count() == 128


def test_pairs_stay_together_and_those_alone_are_given_partners():
    evening = Evening(6, "partners")
    ann, ben, cy, dee, eve, fay = evening.players
    link = evening.side(ann).invitation
    for _ in range(2):
        evening.enter(ben, invitation=link)
    with pytest.raises(LobbyError, match="no longer works"):
        evening.enter(invitation=link)
    block(cy, dee)
    block(eve, cy)
    last = evening.enter()
    evening.start()
    pairs = [set(row.side.players) for row in evening.crosstable.rows]
    assert all(pair in pairs for pair in ({ann, ben}, {cy, fay}, {dee, eve}))
    assert "no partner yet" in client_of(last).get(evening.url).text
    late = evening.enter()
    evening.play_round()
    evening.start()
    assert [set(r.side.players) in [*pairs, {last, late}] for r in evening.crosstable.rows] == [
        True
    ] * 4
    assert evening.pairing(last).round == 2


def test_a_start_that_is_refused_joins_nobody_up():
    evening = Evening(5, "partners")
    with pytest.raises(LobbyError, match="three pairs"):
        evening.start()
    assert Side.objects.count() == 5


def test_before_the_start_a_partner_withdraws_alone():
    evening = Evening(1, "partners")
    ann = evening.players[0]
    link = evening.side(ann).invitation
    ben = evening.enter(invitation=link)
    for _ in range(2):
        evening.withdraw(ben)
    assert (evening.side(ann).players, evening.side(ben)) == ([ann], None)
    assert evening.side(ann).invitation != link


@pytest.mark.parametrize("is_dealt", [False, True])
def test_withdrawing_loses_the_match_in_play_and_can_be_taken_back(is_dealt):
    evening = Evening(8, "partners", rounds=4).start()
    ann = evening.players[0]
    if is_dealt:
        matches.deal(evening.match(ann), evening.now)
    client_of(ann).post(f"{evening.url}leave/")
    assert not evening.match(ann).is_live
    assert (evening.points(ann), evening.points(evening.opponent(ann))) == (0, 1)
    evening.play_round()
    assert evening.start().pairing(ann).round == 1
    evening.enter(ann)
    evening.play_round()
    assert evening.start().pairing(ann).round == 3


def test_a_guest_who_signs_up_keeps_their_entry_and_their_seat():
    evening = Evening(3)
    client, _ = enter_as_guest(evening, "Zoë")
    evening.start()
    sign_up(client, "zoe")
    zoe = User.objects.get(username="zoe")
    assert evening.match(zoe).seat_of(zoe.pk)


def test_a_guest_who_signs_in_as_an_entrant_is_not_entered_twice():
    evening = Evening(3)
    client, _ = enter_as_guest(evening, "Zoë")
    sign_in(client, evening.players[0].username)
    assert [entrant.user for entrant in Entrant.objects.all()] == evening.players


def test_guests_and_results_outlast_the_sweep_but_a_forgotten_tournament_does_not():
    played = Evening([matches.make_guest() for _ in range(3)], rounds=1).start()
    played.play_round()
    forgotten = Evening([matches.make_guest()])
    ahead = Evening([matches.make_guest()], starts_at=played.now + 4 * KEPT_FOR)
    neglect(played.now)
    assert (Match.objects.count(), forgotten.tournament.status) == (0, "cancelled")
    neglect(played.now + 2 * KEPT_FOR)
    assert set(User.objects.filter(is_guest=True)) == {*played.players, *ahead.players}
    assert set(Tournament.objects.values_list("pk", flat=True)) == {played.id, ahead.id}
    assert sorted(map(played.points, played.players)) == [0, 1, 1]
    assert Client().get(played.url).status_code == 200


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_ban_or_a_closure_loses_the_match_and_withdraws(is_closed):
    evening = Evening(4).start()
    ann = evening.players[0]
    ben = evening.opponent(ann)
    if is_closed:
        close_account(ann, evening.now)
    else:
        actions.ban(ann, None, decision())
    evening.tend()
    assert (evening.side(ann).out, evening.points(ben)) == ("withdrew", 1)
    assert (f">{ann.username}<" in Client().get(evening.url).text) != is_closed


def test_without_its_organiser_one_under_way_goes_on_and_one_not_begun_is_cancelled():
    running, unbegun = Evening(4).start(), Evening(4)
    organising.pause(running.id, True, running.now)
    running.play_round()
    for evening in (running, unbegun):
        close_account(evening.organiser, running.now)
    running.wait(30)
    assert (running.tournament.round, unbegun.tournament.status) == (2, "cancelled")
