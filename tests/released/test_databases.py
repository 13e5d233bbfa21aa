"""What each release stored opens whole, and its matches and tournaments play on.

The files in `releases/` were made by running the released code. Never edit one to pass a test.
"""

import json
import random
from datetime import datetime
from pathlib import Path

import pytest
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.management import call_command
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts.models import ReservedName
from games import timing
from games.engine import Record, replay
from games.models import Attempt, Match, Seat
from games.puzzles.attempts import position_of
from games.queries import record_of
from lobby.tournaments import queries
from lobby.tournaments.models import Side
from ratings.models import RatingChange
from tests.games.puzzles.plain import sort_moves
from tests.support.evidence import evidence_of
from tests.support.matches import make_user, play_randomly, reload
from tests.support.moderation import client_of
from tests.support.scene import Scene
from tests.support.tournaments import Evening

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("upgraded_database")]


def stored_by(release):
    return json.loads((Path(__file__).with_name("releases") / f"{release}.json").read_text())


class StoredScene(Scene):
    """A match that was going on when the site stopped. Nobody has come back to it yet."""

    def __init__(self, match_id):
        self.now, self.woken, self.connections = timezone.now(), [], {}
        self._match = Match.objects.get(pk=match_id)


class StoredEvening(Evening):
    def __init__(self, tournament_id):
        self.id, self.now, self.rng = tournament_id, timezone.now(), random.Random(1)


def cut_down(now, then):
    """`now` without the keys that `then` lacked, since a later release may add some."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_down(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list):
        return [*map(cut_down, now, then), *now[len(then) :]]
    return now


def assert_as_released(now, then):
    assert cut_down(now, then) == then


class AnyRelease:
    #: Tables from which a migration takes rows on purpose.
    thinned = ()

    @pytest.fixture(autouse=True)
    def _the_released_sites_key_and_time(self, settings, monkeypatch):
        settings.SECRET_KEY = self.release["secret_key"]
        monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(self.release["now"]))

    def browser_of(self, name):
        """With the cookie that the release gave it."""
        client = Client()
        client.cookies[settings.SESSION_COOKIE_NAME] = self.release["sessions"][name]
        return client

    def test_no_row_is_lost(self):
        # The release's own models, since a class may be renamed while its table stays.
        apps = MigrationLoader(None).project_state([*map(tuple, self.release["migrations"])]).apps
        for label, (columns, *rows) in self.release["tables"].items():
            model = apps.get_model(label)
            stored = {row[columns.index(model._meta.pk.attname)] for row in rows}
            lost = stored - set(model.objects.values_list("pk", flat=True))
            assert bool(lost) == (label in self.thinned), label

    def test_every_position_is_the_one_that_its_moves_lead_to(self):
        matches = Match.objects.all()
        assert {match.state.board.kind for match in matches} == {"line", "trains"}
        for match in matches:
            assert match.state == replay(record_of(match))

    def test_a_match_is_due_only_if_something_in_it_is_timed(self):
        for match in Match.objects.all():
            assert match.due_at == timing.next_due(match)

    def test_proofs_the_review_and_the_api_read_as_they_did(self):
        for url, answer in self.release["answers_to_cat"].items():
            assert_as_released(self.browser_of("cat").get(url).json(), answer)

    def test_a_finished_match_replays_as_it_did(self):
        reviewed, cat = self.release["reviewed"], self.browser_of("cat")
        assert cat.get(f"/matches/{reviewed['id']}/replay/").status_code == 200
        states = cat.get(f"/matches/{reviewed['id']}/replay/1/").json()["states"]
        assert len(states) == reviewed["states"]
        assert_as_released(states[-1], reviewed["last"])

    def test_a_password_still_signs_in(self, client):
        client.post("/accounts/login/", {"login": "ann", "password": self.release["password"]})
        assertContains(client.get("/settings/"), "ann@example.com")

    def test_everyone_can_open_the_main_pages(self):
        for name in self.release["sessions"]:
            for url in ("/", "/lobby/", "/players/cat/", "/puzzles/", "/tournaments/"):
                assert self.browser_of(name).get(url, follow=True).status_code == 200

    def play_to_the_end(self, game, tmp_path):
        live = self.release["live"][game]
        browser, url = self.browser_of(live["player"]), f"/matches/{live['id']}/"
        scene = StoredScene(live["id"])

        scene.outage(600)
        for person in scene.match.people:
            scene.arrive(person.index)
        scene.wait(2)
        assert_as_released(browser.get(url).context["state"], live["state"])
        match = play_randomly(scene.match, random.Random(1), scene.now)

        assert match.phase == "finished"
        for number in range(1, match.state.round + 1):
            assert browser.get(f"{url}deals/{number}/").json()["openings"]
            last = browser.get(f"{url}replay/{number}/").json()["states"][-1]
        assert last["winners"] == list(match.state.winners)
        superuser = client_of(make_user("root", is_staff=True, is_superuser=True))
        record = superuser.get(f"/admin/games/match/{match.id}/record/").json()
        assert replay(Record.from_json(record)) == match.state
        proof, state = tmp_path / "proof.json", live["state"]
        proof.write_text(json.dumps(evidence_of(match, state["table"]["round"], state["seat"])))
        call_command("verify-deal", str(proof))
        if game in ("duel", "draw"):
            newest = browser.get(f"/api/v1/players/{live['player']}/history/").json()["results"][0]
            assert newest["match"] == match.id
        call_command("check_ratings")


class TestD1450d2(AnyRelease):
    release = stored_by("d1450d2")
    thinned = ("account.emailaddress",)

    @pytest.mark.parametrize("game", release["live"])
    def test_a_live_match_plays_on_to_its_end(self, game, tmp_path):
        self.play_to_the_end(game, tmp_path)

    def test_the_trophies_that_voids_made_are_corrected_and_the_history_is_whole(self, client):
        history = client.get("/api/v1/players/ann/history/").json()["results"]
        kinds = ["correction", *["void"] * 4, *["result"] * 4]
        assert [line["kind"] for line in history] == kinds
        assert [line["trophies"] for line in history] == [0, 30, 30, 15, 0, 0, 0, 15, 30]
        call_command("check_ratings")

    def test_a_match_that_was_voided_says_so(self):
        voids = RatingChange.objects.filter(kind="void").values_list("match_id", flat=True)
        assert {match.id for match in Match.objects.filter(voided=True)} == set(voids) != set()

    def test_the_open_table_seats_a_friend(self):
        url, host = f"/tables/{self.release['open_table']}/", self.browser_of("host")
        assert host.get(url).status_code == 200
        started = client_of(make_user("friend")).post(f"{url}join/")
        assert started.url.startswith("/matches/")
        assert host.get(url).url == started.url

    def test_private_matches_that_were_timed_now_wait(self):
        undealt, unclocked = map(StoredScene, self.release["waiting"])
        undealt.wait(60, step=30)
        assert (undealt.match.phase, unclocked.match.phase) == ("waiting", "playing")
        assert [seat.engaged for seat in undealt.match.seat_list] == [True, True]
        assert [seat.engaged for seat in unclocked.match.seat_list] == [False, False]
        assert undealt.deal().match.is_dealt

    def test_an_account_keeps_only_the_address_that_it_last_asked_for(self):
        addresses = EmailAddress.objects.values_list("user__username", "user__email", "email")
        assert set(addresses) == {
            ("ann", "ann@example.com", "ann@example.com"),
            ("mover", "moved@example.com", "moved@example.com"),
        }

    def test_the_review_says_that_it_has_no_prospects(self):
        answer = self.browser_of("cat").get(f"/matches/{self.release['reviewed']['id']}/review/")
        assert answer.json()["review"]["prospects"] is None


class Test3c974ed(AnyRelease):
    release = stored_by("3c974ed")

    @pytest.mark.parametrize("game", release["live"])
    def test_a_live_match_plays_on_to_its_end(self, game, tmp_path):
        self.play_to_the_end(game, tmp_path)

    def test_its_records_and_its_proof_get_the_same_answers(self, tmp_path, capsys):
        records, path = self.release["records"], tmp_path / "file.json"
        assert [record["file"]["format"] for record in records] == [1, 2]
        for command, kept in (("replay", records), ("verify-deal", [self.release["proof"]])):
            for each in kept:
                path.write_text(json.dumps(each["file"]))
                call_command(command, str(path))
                assert capsys.readouterr().out == each["printed"]

    def test_the_private_table_starts_with_its_seats_and_its_rules(self):
        url, host = self.release["open_table"], self.browser_of("host")
        assertContains(host.get(url), "Tía Rosa")
        client_of(make_user("friend")).post(f"{url}join/")
        match = reload(Match.objects.get(pk=host.post(f"{url}start/").url.split("/")[2]))
        names = [seat.level or seat.name for seat in match.seat_list]
        assert names == ["host", "easy", "Tía Rosa", "friend"]
        assert (match.options, match.clocked) == ({"style": "jamaican"}, False)

    def test_a_link_that_was_sent_still_leads_to_its_seat_and_the_table_to_its_match(self, client):
        sent, match_id = self.release["seat_link"], self.release["live"]["partners"]["id"]
        assert client.post(sent["link"]).url == f"/matches/{match_id}/"
        seat = Seat.objects.get(match=match_id, index=sent["seat"])
        assert (seat.user_id, seat.link_uses) == (client.session["guest_id"], 1)
        assert sent["table"] == f"/tables/{seat.match.venue}/"
        assert self.browser_of("eve").get(sent["table"]).url == f"/matches/{match_id}/"

    def test_the_tournament_under_way_is_played_to_its_end(self):
        evening = StoredEvening(self.release["tournaments"]["under_way"])
        url, organiser = f"/tournaments/{evening.id}/", self.browser_of("organiser")
        assertContains(organiser.get(url), "quin")
        [playing] = queries.undecided(evening.tournament)
        assert playing.match.venue == evening.id

        play_randomly(playing.match, random.Random(1), evening.now)
        evening.tend()
        organiser.post(f"{url}start/")
        evening.tend()
        evening.play_round()

        answer = organiser.get(f"/api/v1{url}").json()
        assert answer["status"] == "finished"
        met = {frozenset(one for [one] in t["sides"]) for each in answer["rounds"] for t in each}
        assert len(met) == 6
        assert sum(line["points"] for line in answer["standings"]) == 6

    def test_the_finished_tournament_names_who_played_and_ranks_nobody_removed(self, client):
        tournament_id = self.release["tournaments"]["finished"]
        answer = client.get(f"/api/v1/tournaments/{tournament_id}/").json()
        assert_as_released(answer["rounds"], self.release["finished_rounds"])
        ranks = {line["side_id"]: line["rank"] for line in answer["standings"]}
        sides = Side.objects.filter(tournament=tournament_id)
        assert ranks == dict(sides.values_list("pk", "final_rank"))
        assert [ranks[side.pk] for side in sides.filter(out="removed")] == [None]
        assert next(iter(ranks.values())) == 1

    def test_puzzles_keep_their_streak_and_go_on_from_the_last_move(self):
        ann = self.browser_of("ann")
        assert ann.get("/puzzles/").context["days"].streak == 1
        assert ann.get("/puzzles/hard/1/").context["standing"]["begun"]
        while (state := position_of(Attempt.objects.get(shelf="hard"))).turn is not None:
            step = {"version": len(state.events), "move": str(sort_moves(state)[0][0])}
            answer = ann.post("/puzzles/hard/1/step/", step).json()
            assert answer["verdict"] == "wins"
        assert "after 1 wrong move" in answer["standing"]["result"]["message"]

    def test_a_match_that_a_ban_or_a_closure_ended_says_which(self):
        told = Match.objects.exclude(end_detail="").values_list("end_detail", "pk")
        assert sorted(told) == sorted(self.release["removals"].items())

    def test_names_that_moderators_took_away_are_kept_from_use_unless_somebody_has_them(self):
        held = [name for name in ("rude", "shared") if ReservedName.holds(name, timezone.now())]
        assert held == ["rude"]
        assert (len(queries.bars_on("rude")), queries.bars_on("Friday")) == (1, [])
