"""The organiser's forms, and what everyone can read afterwards."""

import csv
import gzip
import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from dominoes_site.account_data.export import gzipped_export
from dominoes_site.moderation.actions import rename_tournament
from dominoes_site.moderation.models import Action
from dominoes_site.workers import agenda
from games.models import Match
from lobby.services.seating import LobbyError
from lobby.tournaments.models import Tournament
from tests.support.matches import make_guest, make_user
from tests.support.moderation import client_of, decision, make_moderator
from tests.support.tournaments import Evening

pytestmark = pytest.mark.django_db

NEW = "/tournaments/new/"
FORM = {"name": "Friday", "game": "partners", "length": "quick", "rounds": 5, "clock": 30}


def press(evening, route, **fields):
    response = client_of(evening.organiser).post(f"{evening.url}{route}/", fields)
    assert response.status_code == 302
    evening.now = max(evening.now, timezone.now())
    evening.tend()


def test_an_account_makes_one_once_however_often_the_form_is_sent():
    assert Client().post(NEW, FORM).url.startswith("/accounts/login/")
    day = timezone.now().date() + timedelta(days=2)
    form = FORM | {"style": "cuban", "starts_at": f"{day}T19:30", "utc_offset": -240}
    client = client_of(make_user())
    urls = {client.post(NEW, form).url for _ in range(2)}
    made = Tournament.objects.get()
    assert urls == {f"/tournaments/{made.id}/"}
    assert (made.options, made.round_count, made.turn_seconds) == ({"style": "cuban"}, 5, 30)
    assert made.starts_at == datetime(day.year, day.month, day.day, 23, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"game": "mexican-train"}, "between two sides"),
        ({"game": "chess"}, "Game: "),
        ({"clock": "off"}, "needs a clock"),
        ({"rounds": 0}, "Rounds: "),
        ({"rounds": 16}, "Rounds: "),
        ({"name": " "}, "Name: "),
        ({"name": "x" * 61}, "at most 60"),
        ({"name": "a\u202eb"}, "nothing hidden"),
        ({"starts_at": "2001-01-01T10:00"}, "coming year"),
        ({"starts_at": "9999-12-31T23:59", "utc_offset": -600}, "coming year"),
        ({"scoring": "six-love", "capicua": 25}, "go with the other rules"),
    ],
)
def test_a_bad_form_comes_back_with_what_was_typed(change, error):
    response = client_of(make_user()).post(NEW, FORM | change)
    assert (response.status_code, error in response.text) == (400, True)
    assert f'value="{(FORM | change)["name"]}"' in response.text
    assert not Tournament.objects.exists()


def test_making_them_is_rate_limited(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"make_tournament": (2, 60)}
    client = client_of(make_user())
    assert [client.post(NEW, FORM | {"name": n}).status_code for n in "abc"] == [302, 302, 429]


def test_the_likely_duration_follows_the_rules_and_the_rounds():
    client = client_of(make_user())

    def duration(**chosen):
        return client.get(f"{NEW}duration/", {"clock": 15} | chosen).text

    assert duration(game="duel", rounds=4) == "It will probably take about 10 minutes."
    assert duration(game="duel", rounds=12) == "It will probably take about 30 minutes."
    assert "hours" in duration(game="partners", scoring="six-love", target=1000)


def test_only_the_organiser_runs_it():
    evening = Evening(4).start()
    entrant = f"entrants/{evening.entrant_id(evening.players[1])}"
    routes = ["start", "pause", "resume", "rounds", "time", "cancel", "rounds/1/tables/1"]
    client = client_of(evening.players[0])
    for route in [*routes, f"{entrant}/remove", f"{entrant}/readmit"]:
        assert client.post(f"{evening.url}{route}/").status_code == 403
    assert client.get(f"{evening.url}entrants/").status_code == 403
    assert "Set result" in client_of(evening.organiser).get(evening.url).text
    assert "Set result" not in client.get(evening.url).text


def test_a_pause_holds_the_next_round_and_a_stale_start_does_not_end_it():
    evening = Evening(4)
    press(evening, "rounds", rounds=2)
    press(evening, "start", round=1)
    press(evening, "pause")
    press(evening, "start")
    evening.play_round()
    press(evening, "start", round=1)
    evening.wait(600)
    assert (evening.tournament.round, evening.tournament.round_count) == (1, 2)
    assert not agenda.TOURNAMENTS.has_work(evening.now)
    press(evening, "start", round=2)
    assert (evening.tournament.round, evening.tournament.is_paused) == (2, False)


def test_a_result_that_is_set_stops_the_match_and_can_be_corrected_after_the_end():
    evening = Evening(3, "draw", rounds=1).start()
    first, second = (one.side.players[0] for one in evening.crosstable.meetings[0].appearances)
    press(evening, "rounds/1/tables/1", result="first", first_score=100, second_score=40)
    assert (evening.match(first).end_reason, evening.side(first).final_rank) == ("called-off", 1)
    press(evening, "rounds/1/tables/1", result="second", first_score=40, second_score=100)
    assert (evening.points(first), evening.points(second)) == (0, 1)
    assert (evening.side(first).final_rank, evening.side(second).final_rank) == (3, 1)
    assert "Set by the organiser" in Client().get(evening.url).text
    bye = client_of(evening.organiser).post(f"{evening.url}rounds/1/tables/2/", {"result": "none"})
    assert bye.status_code == 404


@pytest.mark.parametrize("has_started", [False, True])
def test_someone_who_is_removed_stays_out_until_they_are_let_back_in(has_started):
    evening = Evening(4, rounds=4)
    ann = evening.players[0]
    if has_started:
        evening.start()
    press(evening, f"entrants/{evening.entrant_id(ann)}/remove")
    if has_started:
        assert (evening.match(ann).is_live, evening.points(evening.opponent(ann))) == (False, 1)
    evening.withdraw(ann)
    with pytest.raises(LobbyError, match="took you out"):
        evening.enter(ann)
    for action in ("remove", "readmit"):
        press(evening, f"entrants/{10**30}/{action}")
    assert len(evening.crosstable.field()) == 3
    press(evening, f"entrants/{evening.entrant_id(ann)}/readmit")
    assert len(evening.crosstable.field()) == 4


def test_cancelling_stops_every_match_and_nothing_starts_again():
    evening = Evening(4).start()
    press(evening, "cancel")
    press(evening, "start")
    evening.wait(100)
    assert list(Match.objects.values_list("end_reason", flat=True)) == ["called-off"] * 2
    assert Client().get(f"/api/v1{evening.url}").json()["status"] == "cancelled"


def test_a_moderator_finds_renames_and_cancels_one():
    evening, client = Evening(4).start(), client_of(make_moderator())
    listing = "/admin/tournaments/tournament/"
    assert f'href="{listing}"' in client.get("/admin/games/match/").text
    for term in ("frid", evening.organiser.username, f"https://example.org{evening.url}"):
        assert f"{evening.id}/change/" in client.get(listing, {"q": term}).text
    client.post(f"{listing}{evening.id}/rename/", {"name": "Saturday", "reason": "Rude"})
    client.post(f"{listing}{evening.id}/cancel/", {"reason": "Still rude"})
    assert (evening.tournament.name, evening.tournament.status) == ("Saturday", "cancelled")
    logged = Action.objects.filter(tournament=evening.id).order_by("pk")
    assert [(a.kind, a.old_name) for a in logged] == [("retitle", "Friday"), ("cancel", "")]
    assert "Still rude" in client.get(f"{listing}{evening.id}/change/").text


def test_a_name_that_a_moderator_took_away_is_barred_until_one_gives_it_back():
    evening, client = Evening(0), client_of(make_user())
    rename_tournament(evening.tournament, "Saturday", decision())
    answer = client.post(NEW, FORM | {"name": "fri-DAY!"})
    assert (answer.status_code, "A moderator took that name" in answer.text) == (400, True)
    rename_tournament(evening.tournament, "Friday", decision())
    assert client.post(NEW, FORM).status_code == 302


def test_the_start_time_can_be_moved_or_dropped_until_the_start():
    evening = Evening(3, starts_at=timezone.now() + timedelta(seconds=100))
    client, day = client_of(evening.organiser), timezone.now().date() + timedelta(days=2)
    past = client.post(f"{evening.url}time/", {"starts_at": "2001-01-01T10:00"})
    assert (past.status_code, 'value="2001-01-01T10:00"' in past.text) == (400, True)
    press(evening, "time")
    evening.wait(200)
    assert "It starts when the organiser says" in client.get(evening.url).text
    press(evening, "time", starts_at=f"{day}T19:30", utc_offset=-240)
    assert f'value="{day}T23:30"' in client.get(f"{evening.url}time/").text
    evening.wait((evening.tournament.starts_at - evening.now).total_seconds())
    assert evening.tournament.round == 1
    assert "only before the start" in client.post(f"{evening.url}time/", follow=True).text


def test_in_a_break_the_big_screen_shows_the_coming_tables():
    evening = Evening([make_user(name) for name in ("ada", "ben", "cyd", "dee", "eve")]).start()
    evening.play_round()
    page = Client().get(f"{evening.url}screen/").text
    coming = page.partition("Tables for round 2")[2].partition("</section>")[0]
    evening.start()
    tables = [{one.names for one in table.appearances} for table in evening.crosstable.rounds[1]]
    assert [set(re.findall("<bdi>(.*?)<", line)) for line in coming.split("<li")[1:]] == tables


@pytest.mark.parametrize("language", ["es", "pt-br"])
def test_the_csv_has_semicolons_where_a_comma_marks_the_decimals(language):
    evening = Evening(2, rounds=1)
    evening.enter(make_guest(), name="a,=2;b")
    press(evening.start(), "rounds/1/tables/1", result="draw")
    url = f"{evening.url}standings.csv"
    local = Client().get(url, headers={"Accept-Language": language}).text.splitlines()
    rows = list(csv.reader(local[1:], delimiter=";"))
    assert [row[2] for row in rows] == ["1", "0,5", "0,5"]
    assert any(row[1].startswith("a,'=2;b") for row in rows)
    assert [row[2] for row in csv.reader(Client().get(url).text.splitlines())][1:] == [
        "1",
        "0.5",
        "0.5",
    ]


def test_the_lobby_shows_a_listed_one_to_all_and_any_other_to_its_own_people():
    listed, unlisted = Evening(0, is_listed=True), Evening(1)
    for client, sees_both in ((Client(), False), (client_of(unlisted.players[0]), True)):
        for page in ("/lobby/", "/tournaments/"):
            text = client.get(page).text
            assert (listed.url in text, unlisted.url in text) == (True, sees_both)


def test_the_api_gives_rounds_and_standings():
    evening = Evening([make_user(name) for name in ("ada", "ben", "cyd")]).start()
    playing, bye = Client().get(f"/api/v1{evening.url}").json()["rounds"][0]
    assert (playing["match"], playing["points"]) == (Match.objects.get().id, None)
    assert (bye["match"], bye["points"]) == (None, [1])
    assert sorted(playing["sides"] + bye["sides"]) == [["ada"], ["ben"], ["cyd"]]
    evening.play_round()
    answer = Client().get(f"/api/v1{evening.url}").json()
    assert (answer["name"], answer["status"]) == ("Friday", "running")
    assert answer["rounds"][0][0]["points"] == [1, 0]
    last = answer["standings"][-1]
    assert (last["rank"], last["names"], last["points"]) == (3, playing["sides"][1], 0)


def test_names_stay_text_in_the_csv():
    names = ["=1+1", "@x", "007", "a;=2", 'Zoë "Z", Jr']
    evening = Evening(0, rounds=1)
    for name in names:
        evening.enter(make_guest(), name=name)
    evening.start().play_round()
    text = Client().get(f"{evening.url}standings.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    shown = {row["Player"] for row in rows}
    assert shown == {"'=1+1", "'@x", "'007", "a;'=2", 'Zoë "Z", Jr'}
    assert [row["Round 1"] for row in rows] == ["1", "1", "1", "0", "0"]


def test_a_rank_is_on_the_profile_and_in_the_download_but_an_unlisted_link_is_not_given_away():
    evening = Evening(3, rounds=1).start()
    evening.play_round()
    last = evening.crosstable.rows[-1].side.players[0]
    public, own = (c.get(last.get_absolute_url()).text for c in (Client(), client_of(last)))
    assert ("3 of 3" in public, evening.url in public, evening.url in own) == (True, False, True)
    entered = json.loads(gzip.decompress(gzipped_export(last, evening.now)))["tournaments_entered"]
    assert [(one["name"], one["final_rank"]) for one in entered] == [("Friday", 3)]
