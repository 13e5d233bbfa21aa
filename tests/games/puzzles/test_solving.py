from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from dominoes_site.account_data.closing import close_account
from games.engine import Move, Tile
from games.models import Attempt, Shelf
from games.puzzles.attempts import Days
from games.puzzles.shelves import day_of, puzzle_at, size_of
from tests.games.puzzles.plain import DUEL, effect, sort_moves
from tests.support.lapsing import neglect
from tests.support.matches import make_user

pytestmark = pytest.mark.django_db


class Solving:
    """One visitor at one puzzle, following the true position beside them."""

    def __init__(self, client, shelf=Shelf.MEDIUM, number=1):
        self.client, self.path = client, f"/puzzles/{shelf}/{number}/"
        self.state = puzzle_at(shelf, number).start

    def send(self, **fields):
        return self.client.post(f"{self.path}step/", {"version": len(self.state.events), **fields})

    def move(self, move):
        answer = self.send(move=str(move)).json()
        for event in answer["standing"]["state"]["events"][len(self.state.events) :]:
            self.state = DUEL.apply(self.state, Move.parse(event["move"]))
        return answer

    def finish(self):
        while self.state.turn is not None:
            answer = self.move(sort_moves(self.state)[0][-1])
            assert answer["verdict"] == "wins"
        return answer["standing"]["result"]


@pytest.mark.slow
def test_any_move_that_still_wins_is_taken_and_any_other_is_refuted(client):
    had_two_ways, endings = False, set()
    for number in range(1, 26):
        solving = Solving(client, Shelf.HARD, number)
        seat = solving.state.turn
        while (before := solving.state).turn is not None:
            winning, failing = sort_moves(before)
            had_two_ways |= len({effect(before, move) for move in winning}) > 1
            for move in failing[:1]:
                answer = solving.move(move)
                assert (answer["verdict"], solving.state) == ("fails", before)
                endings.add(tuple(each == seat for each in answer["line"][-1]["winners"]))
            assert solving.move(winning[-1])["verdict"] == "wins"
        assert solving.state.winners == (seat,)
    assert had_two_ways
    assert endings <= {(False,), ()}


def test_a_page_and_a_step_give_no_tile_of_the_other_hand_before_the_count_is_asked_for(client):
    solving = Solving(client)
    theirs = solving.state.hands[1 - solving.state.turn]
    standing = client.get(solving.path).context["standing"]
    assert not [tile for tile in theirs if f"'{tile}" in str(standing)]
    assert not User.objects.exists()
    counted = solving.send(help=1).json()
    assert set(map(Tile.parse, counted["standing"]["unseen"])) == set(theirs)
    assert "hint" not in counted
    assert Move.parse(solving.send(help=2).json()["hint"]["move"]) in sort_moves(solving.state)[0]


def test_what_is_sent_twice_counts_once_and_the_result_spoils_nothing(client):
    solving, twin = Solving(client), Solving(client)
    (right, *_), (wrong, *_) = sort_moves(solving.state)
    for _ in range(2):
        solving.move(wrong)
        solving.send(help=1)
    solving.move(right)
    assert twin.move(right)["verdict"] == "stale"
    assert twin.state == solving.state
    assert solving.finish()["share"].splitlines() == [
        "Dominoes · Medium puzzle 1",
        "🟥💡🟩 Solved after 1 wrong move. Helped with the count.",
        "http://testserver/puzzles/medium/1/",
    ]
    assert solving.send(help=2).json()["verdict"] == "stale"


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"move": "9-9@left"},
        {"move": "draw"},
        {"move": "timeout"},
        {"move": "x" * 99},
        {"help": 3},
        {"move": "pass", "help": 1},
        {"version": "x", "help": 1},
    ],
)
def test_a_bad_step_is_refused_and_changes_nothing(client, fields):
    answer = Solving(client).send(**fields)
    assert (answer.status_code, list(answer.json())) == (400, ["error"])
    assert not Attempt.objects.exists()


def test_steps_are_rate_limited(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"puzzle": (1, 60)}
    assert [Solving(client).send(help=1).status_code for _ in range(2)] == [200, 429]


def test_a_player_sits_at_puzzles_and_lessons_under_their_own_emblem(client):
    client.force_login(make_user())
    client.post("/settings/emblem/", {"picture": "cat", "colour": "teal"})
    solving = Solving(client)
    states = [client.get(path).context["state"] for path in (solving.path, "/learn/draw/")]
    answer = solving.move(sort_moves(solving.state)[0][-1])
    for state in (*states, *answer["line"], answer["standing"]["state"]):
        assert state["players"][state["seat"]]["emblem"] == {"picture": "cat", "colour": "teal"}


def test_only_todays_and_yesterdays_daily_puzzles_are_open(client, monkeypatch):
    now = datetime(2030, 1, 1, 23, 59, 59, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: now)
    days = [Solving(client, Shelf.DAILY, day_of(now) + offset) for offset in (-2, -1, 0, 1)]
    assert [each.send(help=1).status_code for each in days] == [404, 200, 200, 404]
    assert [client.get(each.path).status_code for each in days] == [302, 200, 200, 302]
    assert Client().get("/puzzles/daily/").context["attempt"].number == day_of(now)


@pytest.mark.parametrize("path", ["hard/0/", "hard/999999/", f"hard/{'9' * 30}/", "expert/"])
def test_there_is_no_such_puzzle(client, path):
    assert client.get(f"/puzzles/{path}").status_code == 404


@pytest.mark.parametrize(
    ("solved", "figures"),
    [
        ((), (0, 0, 0)),
        ((8, 9), (2, 2, 0)),
        ((1, 2, 3, 9, 10), (2, 3, 0)),
        ((7, 8), (0, 2, 2)),
        ((7, 8, 10), (1, 2, 2)),
        ((6, 7), (0, 2, 0)),
    ],
)
def test_a_streak_on_the_tenth_day(solved, figures):
    days = Days(frozenset(solved), today=10)
    assert (days.streak, days.best_streak, days.streak_at_stake) == figures


def test_a_shelf_leads_to_the_next_unsolved_puzzle_and_goes_round(client):
    Solving(client, Shelf.EASY, 1).finish()
    Solving(client, Shelf.EASY, 5).send(help=1)
    assert client.get("/puzzles/easy/").url == "/puzzles/easy/5/"
    Solving(client, Shelf.EASY, size_of(Shelf.EASY)).finish()
    assert client.get("/puzzles/easy/").url == "/puzzles/easy/2/"


def test_signing_in_keeps_the_better_of_two_attempts_for_every_device(client):
    account, laptop = make_user(), Client()
    laptop.force_login(account)
    Solving(laptop, number=1).send(help=1)
    Solving(laptop, number=2).finish()
    Solving(client, number=1).finish()
    Solving(client, number=2).send(help=2)
    Solving(client, number=3).finish()
    client.force_login(account)
    assert laptop.get("/puzzles/medium/").url == "/puzzles/medium/4/"
    assert list(account.attempts.values_list("solved", "help")) == [(True, 0)] * 3
    close_account(account, timezone.now())
    assert not account.attempts.exists()


def test_a_guest_is_kept_while_they_come_back_for_puzzles(client):
    Solving(client).finish()
    User.objects.update(date_joined=timezone.now() - timedelta(days=90))
    neglect(timezone.now(), 29)
    assert Attempt.objects.count() == 1
    neglect(timezone.now())
    assert not User.objects.exists()
