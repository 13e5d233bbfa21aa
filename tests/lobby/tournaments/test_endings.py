"""What everyone is told when a match or a tournament ends early, and how it then counts."""

import csv

import pytest
from django.test import Client

from dominoes_site.moderation import actions
from games import store
from games.frames.snapshots import snapshot
from games.models import Ruling
from games.services.endings import abort_by_moderator, resign
from lobby.services.seating import LobbyError
from lobby.tournaments.services import organising, results
from tests.support import matches
from tests.support.moderation import client_of, decision
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db


def told_at_table(evening, player):
    return snapshot(evening.match(player), None, evening.now)["result"]


def own_part(evening, player):
    return (
        client_of(player).get(evening.url).text.partition('id="own"')[2].partition("</section")[0]
    )


def pairs_evening():
    evening = Evening(8, "partners", rounds=4).start()
    return evening, *evening.side(evening.players[0]).players


@pytest.mark.parametrize("is_moderator", [False, True])
def test_a_cancelled_one_says_who_cancelled_it_and_ranks_nobody(is_moderator):
    evening = Evening(4).start()
    evening.play_round()
    evening.start()
    if is_moderator:
        actions.cancel_tournament(evening.tournament, decision())
    else:
        organising.cancel(evening.id, evening.now)
    reason, who = ("moderator", "A moderator") if is_moderator else ("called-off", "The organiser")
    result = told_at_table(evening, evening.players[0])
    assert result == {"reason": reason, "seat": None, "ruling": "cancelled"}
    page = Client().get(evening.url).text
    assert f"{who} cancelled it. Nobody wins" in page
    assert page.count('<td class="number">–</td>') == 4
    standings = Client().get(f"/api/v1{evening.url}").json()["standings"]
    assert [(one["rank"], one["points"]) for one in standings] == [(None, 1)] * 2 + [(None, 0)] * 2
    rows = csv.DictReader(
        Client().get(f"{evening.url}standings.csv").content.decode("utf-8-sig").splitlines()
    )
    assert [(row["Rank"], row["Note"]) for row in rows] == [("", "Cancelled")] * 4


def test_a_removal_is_laid_at_the_door_of_the_one_removed():
    evening, ann, ben = pairs_evening()
    organising.remove(evening.id, evening.entrant_id(ann), evening.now)
    seat = evening.match(ann).seat_of(ann.pk).index
    assert told_at_table(evening, ben) == {
        "reason": "called-off",
        "seat": seat,
        "ruling": "removed",
    }
    assert "The organiser took you out" in own_part(evening, ann)
    assert "took you out" not in own_part(evening, ben)
    for reader in (ben, evening.opponent(ann)):
        assert f"The organiser took {ann.username} out" in own_part(evening, reader)
    with pytest.raises(LobbyError, match="Your pair is out"):
        evening.enter(ben)
    listing = client_of(evening.organiser).get(f"{evening.url}entrants/").text
    assert (listing.count("Removed"), listing.count("Out with their partner")) == (1, 1)


def test_a_withdrawal_is_not_called_a_resignation():
    evening, ann, ben = pairs_evening()
    matches.deal(evening.match(ann), evening.now)
    evening.withdraw(ann)
    assert told_at_table(evening, ben)["ruling"] == "withdrew"
    assert f"{ann.username} has left the tournament" in own_part(evening, ben)
    assert f"{ann.username} withdrew from the tournament." in Client().get(evening.url).text


def test_a_resignation_before_the_deal_is_no_absence():
    evening, ann, _ = pairs_evening()
    resign(evening.match(ann).id, ann.pk, evening.now)
    evening.tend()
    assert f"{ann.username} resigned." in own_part(evening, ann)
    assert (evening.pairing(ann).verdict, evening.points(evening.opponent(ann))) == ("forfeit", 1)


def test_a_partner_who_came_is_not_told_that_they_missed_the_match():
    evening, ann, ben = pairs_evening()
    evening.play_round(absent=[ann])
    assert "You missed your match" in own_part(evening, ann)
    assert f"{ann.username} wasn’t ready in time." in own_part(evening, ben)
    assert "You missed" not in own_part(evening, ben)
    evening.start().play_round(absent=[ann])
    assert evening.side(ben).out == "absent"
    assert "You missed" not in own_part(evening, ben)


def test_a_moderators_stop_and_an_outage_are_explained():
    evening = Evening(4).start()
    ann = evening.players[0]
    evening.wait(90, outage=True)
    first = evening.match(ann)
    evening.wait(30)
    evening.wait(59)
    assert store.load(first.id).end_reason == "outage"
    assert f'href="{evening.url}results/"' in client_of(ann).get(first.get_absolute_url()).text
    assert "The site was down, so this match starts again" in own_part(evening, ann)
    abort_by_moderator(evening.match(ann).id, evening.now)
    evening.tend()
    assert "A moderator stopped the match. Neither side" in own_part(evening, ann)


def won_by_the_first_side():
    evening = Evening(4, "draw", rounds=1).start()
    meeting = evening.crosstable.meetings[0]
    organising.set_result(evening.id, meeting.pairing.pk, Ruling.FIRST, [100, 40], evening.now)
    return evening, [one.players[0] for one in meeting.appearances]


def correct(evening, result, scores):
    fields = {"result": result, "first_score": scores[0], "second_score": scores[1]}
    return client_of(evening.organiser).post(f"{evening.url}rounds/1/tables/1/", fields)


def difference(evening, player):
    return next(line.difference for side, line in evening.crosstable.rows if player in side.players)


@pytest.mark.parametrize("result", ["second", "draw", "none"])
def test_a_correction_drops_a_score_that_no_longer_fits_and_reaches_the_table(result):
    evening, players = won_by_the_first_side()
    assert difference(evening, players[0]) == 60
    assert correct(evening, result, (100, 40)).status_code == 302
    assert [difference(evening, player) for player in players] == [0, 0]
    assert told_at_table(evening, players[0])["ruling"] == result


def test_a_typed_score_that_contradicts_the_result_is_refused():
    evening, players = won_by_the_first_side()
    answer = correct(evening, "second", (90, 40))
    assert (answer.status_code, "Only a winner can" in answer.text) == (400, True)
    assert 'value="90"' in answer.text
    assert evening.points(players[0]) == 1


def test_whoever_forfeits_while_ahead_gives_the_winner_no_negative_tie_break():
    evening = Evening(4, "draw").start()
    pairing, (ahead, behind) = evening.crosstable.meetings[0]
    results.note_scores(pairing, [50, 10])
    results.decide_against(pairing, {0: "resigned"})
    assert [difference(evening, one.players[0]) for one in (ahead, behind)] == [0, 0]


def test_a_side_that_is_removed_has_no_rank_until_it_is_let_back_in():
    evening = Evening(6, rounds=3).start()
    for _ in range(2):
        evening.play_round()
        leader = evening.crosstable.rows[0].side.players[0]
        organising.remove(evening.id, evening.entrant_id(leader), evening.now)
        assert [line.rank for _, line in evening.crosstable.rows][::5] == [1, None]
        organising.readmit(evening.id, evening.entrant_id(leader), evening.now)
        assert evening.crosstable.rows[0].side.players == [leader]
        evening.start()
    organising.remove(evening.id, evening.entrant_id(leader), evening.now)
    evening.play_round()
    podium = evening.crosstable.podium
    assert 1 in podium
    assert [leader] not in [row.side.players for rows in podium.values() for row in rows]
    assert (evening.tournament.status, evening.side(leader).final_rank) == ("finished", None)
