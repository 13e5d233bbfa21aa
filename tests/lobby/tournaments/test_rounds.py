"""From the start to the podium: calls, results, absences and outages."""

import random

import pytest
from django.utils import timezone

from accounts.blocks import block
from games.engine import GAMES, replay
from games.models import Match
from games.queries import lobby_barred_until
from games.refusals import RefusedError
from games.services import dealing
from games.services.endings import abort_by_moderator, resign
from games.services.rematches import wish_rematch
from lobby.services.seating import LobbyError
from lobby.tournaments.models import Appearance, Pairing
from lobby.tournaments.services import organising, sweeps
from ratings.models import RatingChange
from tests.support import matches
from tests.support.moderation import client_of
from tests.support.playouts import RULE_CASES
from tests.support.races import race
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db


def test_an_evening_is_played_to_its_end_and_moves_no_rating():
    evening = Evening(5, GAMES["draw"].with_options({"target": 50}), rounds=2).start()
    for number in (1, 2):
        assert evening.tournament.round == number
        for match in Match.objects.filter(ended_at=None):
            matches.play_randomly(match, random.Random(number), evening.now)
        evening.tend()
        evening.wait(29)
        assert evening.tournament.round == number
        evening.wait(1)
    assert evening.tournament.status == "finished"
    for pairing, appearances in evening.crosstable.meetings:
        for one in appearances if pairing.match else ():
            seat = pairing.match.seat_of(one.side.players[0].pk)
            assert (one.points, one.score) == (seat.outcome == "win", seat.side_scores[0])
            assert pairing.match.options == {"target": 50}
    rows = evening.crosstable.rows
    assert sum(standing.points for _, standing in rows) == 6
    assert [side.final_rank for side, _ in rows] == [standing.rank for _, standing in rows]
    assert not RatingChange.objects.exists()
    last = Match.objects.first()
    with pytest.raises(RefusedError):
        wish_rematch(last.id, last.seat_list[0].user_id, True, evening.now)


def test_a_drawn_match_is_half_a_point_each():
    evening = Evening(4).start()
    ann = evening.players[0]
    drawn = next(
        record
        for record in map(matches.rule_case, RULE_CASES)
        if record.game == "duel" and replay(record).winners == ()
    )
    matches.play_record(evening.match(ann), drawn, evening.now)
    evening.tend()
    assert evening.points(ann) == evening.points(evening.opponent(ann)) == 0.5


def test_not_being_ready_in_a_minute_loses_and_both_lose_if_both_are_absent():
    evening = Evening(4).start()
    ann = evening.players[0]
    dealing.mark_ready(evening.match(ann).id, ann.pk, evening.now, None, "")
    evening.wait(59)
    assert not Pairing.objects.exclude(verdict="").exists()
    evening.wait(1)
    assert [evening.points(player) for player in evening.players] == [1, 0, 0, 0]
    assert set(Pairing.objects.values_list("verdict", flat=True)) == {"no-show"}


def test_two_absences_running_withdraw_a_side_but_never_bar_the_lobby():
    evening = Evening(6, rounds=4).start()
    ann, ben = evening.players[:2]
    for absent in ([ann, ben], [ann]):
        evening.play_round(absent)
        evening.start()
    assert (evening.side(ann).out, evening.pairing(ann).round) == ("absent", 2)
    assert lobby_barred_until(ann, evening.now) is None
    evening.play_round([ben])
    assert evening.side(ben).out == ""


def test_a_tournament_with_one_side_left_ends_early():
    evening = Evening(3, rounds=5).start()
    evening.play_round()
    for player in evening.players[:2]:
        evening.withdraw(player)
    evening.start()
    assert (evening.tournament.status, evening.tournament.round) == ("finished", 1)


def test_an_outage_makes_nobody_a_no_show():
    evening = Evening(4).start()
    first = set(Pairing.objects.values_list("match", flat=True))
    evening.wait(90, outage=True)
    # Nobody came back to the first matches, so the same sides are called to new ones.
    evening.wait(30)
    evening.wait(59)
    assert not Pairing.objects.exclude(verdict="").exists()
    assert first.isdisjoint(Pairing.objects.values_list("match", flat=True))
    evening.play_round()
    assert set(Pairing.objects.values_list("verdict", flat=True)) == {"forfeit"}


def held_evening():
    evening = Evening(4)
    ann = evening.players[0]
    other = matches.new_match(people=[ann, matches.make_user()], kind="private", now=evening.now)
    return evening.start(), ann, other


def test_someone_in_another_match_is_told_and_is_seated_when_it_ends():
    evening, ann, other = held_evening()
    told = "Your table in Friday is waiting"
    assert told in client_of(ann).get(other.get_absolute_url()).text
    assert "You are still in another match" in client_of(ann).get(evening.url).text
    assert "Someone at your table" in client_of(evening.opponent(ann)).get(evening.url).text
    evening.wait(59)
    resign(other.id, ann.pk, evening.now)
    evening.tend()
    assert evening.match(ann).is_live
    assert told not in client_of(ann).get("/").text


def test_whoever_stays_in_another_match_loses_after_a_minute_without_an_outage():
    evening, ann, _ = held_evening()
    evening.wait(70, outage=True)
    evening.wait(59)
    assert evening.pairing(ann).verdict == ""
    evening.wait(1)
    assert (evening.points(ann), evening.points(evening.opponent(ann))) == (0, 1)


def test_a_computer_plays_for_one_partner_but_not_for_both():
    evening = Evening(6, "partners").start()
    ann = next(player for player in evening.players if evening.pairing(player).match_id)
    one, other = evening.side(ann).players
    match = matches.deal(evening.match(ann), evening.now)
    assert abs(match.seat_of(one.pk).index - match.seat_of(other.pk).index) == 2
    resign(match.id, one.pk, evening.now)
    assert evening.match(ann).is_live
    resign(match.id, other.pk, evening.now)
    evening.tend()
    assert (evening.points(ann), evening.points(evening.opponent(ann))) == (0, 1)


def test_a_match_that_a_moderator_stops_gives_no_points():
    evening = Evening(4).start()
    ann = evening.players[0]
    abort_by_moderator(evening.match(ann).id, evening.now)
    evening.tend()
    assert evening.pairing(ann).verdict == "stopped"
    assert evening.points(ann) == evening.points(evening.opponent(ann)) == 0


def test_the_next_opponent_is_shown_in_the_break_and_follows_a_late_block():
    evening = Evening(8).start()
    ann = evening.players[0]
    evening.play_round()
    table = next(t for t in evening.tournament.lineup if evening.side(ann).pk in t)
    ben = next(p for p in evening.players[1:] if evening.side(p).pk in table)
    assert f"You play {ben.username} next." in client_of(ann).get(evening.url).text
    block(ben, ann)
    evening.start()
    assert evening.opponent(ann) != ben


def test_a_withdrawal_while_the_round_is_being_paired_is_not_missed():
    evening = Evening(5)
    organising.start(evening.id, evening.now)

    def pair_slowly(*asked):
        evening.withdraw(evening.players[0])
        return evening.pair(*asked)

    sweeps.sweep(lambda: evening.now, pair_slowly)
    assert evening.tournament.round == 0
    evening.tend()
    assert Appearance.objects.count() == 4


def test_it_starts_at_its_time_or_else_waits_for_the_organiser():
    soon = timezone.now() + matches.seconds(100)
    full, thin = Evening(3, starts_at=soon), Evening(2, starts_at=soon)
    full.wait(90)
    assert full.tournament.status == "open"
    full.wait(20)
    assert (full.tournament.round, thin.tournament.status) == (1, "open")
    with pytest.raises(LobbyError, match="three players"):
        thin.start()
    thin.enter()
    thin.wait(200)
    assert "Too few had entered" in client_of(thin.organiser).get(thin.url).text
    assert thin.start().tournament.round == 1


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_pair_each_round_once_and_count_each_result_once():
    evening = Evening(5)
    for number in (1, 2):
        race(evening.start, evening.start, evening.tend)
        evening.tend()
        assert (Pairing.objects.count(), Match.objects.count()) == (3 * number, 2 * number)
        for match in Match.objects.filter(ended_at=None):
            evening.lose(match.seat_list[0].user)
        race(evening.tend, evening.tend, evening.tend)
        assert sum(map(evening.points, evening.players)) == 3 * number


def test_home_tells_a_no_show_that_they_forfeited(monkeypatch):
    evening = Evening(4).start()
    monkeypatch.setattr(timezone, "now", lambda: evening.now)
    evening.play_round(absent=evening.players[:1])
    assert "forfeited your Duel match" in client_of(evening.players[0]).get("/").text


def test_the_pairing_is_told_how_many_rounds_are_left():
    evening, told = Evening(4), []
    pair = evening.pair
    evening.pair = lambda field, rounds_left: told.append(rounds_left) or pair(field, rounds_left)
    for _ in range(3):
        evening.start().play_round()
    assert told == [3, 2, 1]
