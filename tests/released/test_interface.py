"""A program written against the released Python names keeps working."""

import json

import pytest

from games.bots import LEVELS
from games.engine import DRAW, GAMES, PASS, TIMEOUT, Fault, IllegalMoveError
from tests.released.interface import FILE, breaks, describe, offered

RELEASED = json.loads(FILE.read_text())


def test_every_released_name_is_offered_compatibly():
    now = offered()
    assert [each for name in RELEASED for each in breaks(name, RELEASED[name], now.get(name))] == []


def test_the_released_values_are_kept():
    assert list(map(str, (DRAW, PASS, TIMEOUT))) == ["draw", "pass", "timeout"]
    assert set(LEVELS) >= {"easy", "medium", "expert"}
    assert IllegalMoveError(Fault.NO_MATCH).fault is Fault.NO_MATCH


@pytest.mark.parametrize(
    ("key", "seats", "highest_half", "hand_size", "goals"),
    [
        ("duel", 2, 6, 7, {}),
        ("draw", 2, 6, 7, {"quick": 100, "standard": 150}),
        ("all-fives", 2, 6, 7, {"quick": 100, "standard": 150}),
        ("mexican-train", 4, 12, 15, {"quick": 3, "standard": 13}),
    ],
)
def test_the_released_games_are_kept(key, seats, highest_half, hand_size, goals):
    rules = GAMES[key]
    assert (rules.key, rules.seats) == (key, seats)
    assert (rules.highest_half, rules.hand_size) == (highest_half, hand_size)
    assert rules.goals.items() >= goals.items()


@pytest.mark.parametrize(
    ("later", "found"),
    [
        (lambda a, b=1, c=2, *, d=3: None, []),
        (lambda a=0, b=1: None, []),
        (lambda a: None, ["f no longer takes b"]),
        (lambda a, b: None, ["f's b no longer defaults to 1"]),
        (lambda a, c=2, b=1: None, ["f takes b in another way"]),
        (lambda a, *, b=1: None, ["f takes b in another way"]),
        (lambda a, b=1, *, c: None, ["f now needs c"]),
        (7, ["f can no longer be called"]),
    ],
)
def test_the_check_tells_an_addition_from_a_break(later, found):
    assert list(breaks("f", describe(lambda a, b=1: None), describe(later))) == found


def test_the_check_looks_into_classes():
    then = type("C", (ValueError,), {"kept": 1, "dropped": 2})
    now = type("C", (Exception,), {"kept": 1, "added": 3})
    found = breaks("C", describe(then), describe(now))
    assert list(found) == ["C is no longer a ValueError", "C.dropped is gone"]
