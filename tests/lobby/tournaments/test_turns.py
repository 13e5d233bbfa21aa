"""An odd player in Partners, who takes turns with a pair."""

from collections import Counter

import pytest
from django.test import Client

from accounts.blocks import block
from games.models import Match
from lobby.tournaments.services import organising
from tests.support.moderation import client_of
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db


def playing_now():
    return {seat.user for match in Match.objects.filter(ended_at=None) for seat in match.seat_list}


def in_second_round():
    evening = Evening(9, "partners", rounds=6).start()
    evening.play_round()
    return evening.start(), evening.players[-1]


def test_the_three_sit_out_in_turn_and_each_is_told():
    evening, sat_out = Evening(9, "partners", rounds=6), []
    last = evening.players[-1]
    for reader in (last, evening.organiser):
        assert "they sit out round 1" in client_of(reader).get(evening.url).text
    assert "An odd number of players" in client_of(evening.organiser).get(evening.url).text
    for number in range(1, 7):
        evening.start()
        [resting] = set(evening.players) - playing_now()
        sat_out.append(resting)
        told = "You sit this round out" if number == 1 else "It is your turn to sit out"
        assert told in client_of(resting).get(evening.url).text
        evening.play_round()
    assert sat_out[:3] == sat_out[3:]
    assert Counter(sat_out) == dict.fromkeys(evening.side(last).players, 2)
    answer = Client().get(f"/api/v1{evening.url}").json()
    for tables, resting in zip(answer["rounds"], sat_out, strict=True):
        names = {name for table in tables for side in table["sides"] for name in side}
        assert names == {player.username for player in evening.players if player != resting}
    lines = Client().get(f"{evening.url}standings.csv").text.splitlines()
    assert len({line.count(",") for line in lines}) == 1
    assert last.username in "".join(lines)


def test_a_pair_that_chose_each_other_is_spared_and_so_is_a_block():
    evening = Evening(2, "partners")
    for first in evening.players:
        evening.enter(invitation=evening.side(first).invitation)
    drawn, last = [evening.enter(), evening.enter()], evening.enter()
    evening.start().play_round()
    evening.start()
    assert set(evening.side(last).players) == {*drawn, last}
    late = evening.enter()
    block(late, evening.players[0])
    evening.play_round()
    evening.start()
    assert evening.side(late) == evening.side(evening.players[1])


@pytest.mark.parametrize("way", ["withdrew", "removed", "absent"])
def test_when_one_of_three_goes_the_other_two_play_on(way):
    evening, last = in_second_round()
    others = set(evening.side(last).players) - {last}
    if way == "withdrew":
        evening.withdraw(last)
    elif way == "removed":
        organising.remove(evening.id, evening.entrant_id(last), evening.now)
    evening.play_round(absent=[last])
    evening.start()
    assert (evening.side(last).out, evening.side(last).players) == (way, [last])
    assert others <= playing_now()
    second = evening.crosstable.rounds[1]
    own = [one for meeting in second for one in meeting.appearances if last in one.players]
    assert [one.points for one in own] == [0]
    assert client_of(last).get(evening.url).status_code == 200


def test_the_one_who_sits_out_is_told_on_any_page_and_can_withdraw_without_stopping_the_match():
    evening, last = in_second_round()
    [resting] = set(evening.players) - playing_now()
    assert "now has three players" in client_of(resting).get("/").text
    evening.withdraw(resting)
    assert (evening.match(last).is_live, evening.side(last).out) == (True, "")
