"""The games for two to four. `line-cases.jsonl` has their worked records."""

from itertools import pairwise

import pytest

from games.catalogue.teaching import dealt
from games.engine import (
    CEDE,
    GAMES,
    TIMEOUT,
    Fault,
    IllegalMoveError,
    OptionError,
    Record,
    RecordError,
    Tile,
    positions,
    replay,
    view_for,
)
from games.engine.wire import view_to_json
from tests.support.playouts import random_record

PAIRS = {"seats": 4, "pairs": True}
CUT_THROAT = {"style": "cut-throat"}


def rules_for(game, **options):
    return GAMES[game].with_options(options)


def round_ends(rules, matches):
    """Each round's last position, with the one after it if the match goes on."""
    for seed in range(matches):
        states = [*positions(random_record(rules, seed)), None]
        yield from (pair for pair in pairwise(states) if pair[0].round_result)


@pytest.mark.parametrize(
    ("game", "options", "hand", "tiles", "goals"),
    [
        ("draw", {}, 7, 28, (100, 150)),
        ("all-fives", PAIRS, 5, 28, (100, 150)),
        ("block", {"seats": 3}, 5, 28, (50, 100)),
        ("block", {"scoring": "rounds"}, 7, 28, (6, 6)),
        ("block", CUT_THROAT, 9, 27, (6, 6)),
        ("block", CUT_THROAT | {"seats": 2}, 14, 28, (6, 6)),
        ("block", CUT_THROAT | {"seats": 4, "scoring": "opponents"}, 7, 28, (50, 100)),
        ("block", {"seats": 3, "hand": 9}, 9, 27, (50, 100)),
        ("draw", {"seats": 3, "hand": 9}, 9, 28, (100, 150)),
        ("fives-and-threes", {"seats": 4}, 5, 28, (61, 121)),
        ("fives-and-threes", PAIRS, 6, 28, (61, 121)),
    ],
)
def test_the_defaults_follow_what_was_chosen(game, options, hand, tiles, goals):
    rules = rules_for(game, **options)
    assert (rules.hand_size, len(rules.tiles(1)), (*rules.goals.values(),)) == (hand, tiles, goals)
    assert (Tile(0, 0) in rules.tiles(1)) == (tiles == 28)


@pytest.mark.parametrize(
    ("game", "options", "named"),
    [
        ("draw", {"pairs": True}, "pairs"),
        ("draw", {"seats": 3, "pairs": True}, "pairs"),
        ("block", PAIRS, "pairs"),
        ("all-fives", {"seats": 5}, "seats"),
        ("all-fives", {"seats": 4, "hand": 8}, "hand"),
        ("block", CUT_THROAT | {"hand": 10}, "hand"),
        ("fives-and-threes", {"lead": "pair"}, "lead"),
    ],
)
def test_a_choice_that_cannot_be_played_is_refused_by_name(game, options, named):
    with pytest.raises(OptionError, match=named) as refusal:
        rules_for(game, **options)
    assert refusal.value.option == named


def test_only_two_sides_can_have_a_forfeit():
    record = {"format": 2, "game": "draw", "length": "quick", "rounds": [], "forfeit": 1}
    assert replay(Record.from_json(record | {"options": PAIRS})).winners == (0, 2)
    with pytest.raises(RecordError, match="can't be forfeited"):
        replay(Record.from_json(record | {"options": {"seats": 3}}))


def test_a_block_among_four_goes_to_the_one_lightest_hand():
    rules, seen = rules_for("block", seats=4), set()
    for end, _ in round_ends(rules, 60):
        ending, winner, pips, awarded, _ = end.round_result
        if ending == "blocked":
            is_tied = pips.count(min(pips)) > 1
            assert winner == (None if is_tied else pips.index(min(pips)))
            assert sum(awarded) == (0 if is_tied else sum(pips) - min(pips))
            seen.add(is_tied)
    assert seen == {True, False}


@pytest.mark.parametrize("first_lead", ["double", "any"])
def test_cut_throat_goes_back_to_love_and_then_opens_as_it_began(first_lead):
    rules, seen = rules_for("block", **CUT_THROAT, first_lead=first_lead, target=4), set()
    for end, following in round_ends(rules, 25):
        winner = end.round_result.winner
        before = end.results[-2].scores if end.round > 1 else (0, 0, 0)
        after = tuple(score + (seat == winner) for seat, score in enumerate(before))
        kind = "tie" if winner is None else "reset" if all(after) else "won"
        assert end.scores == ((0, 0, 0) if kind == "reset" else after)
        if following:
            seen.add(kind)
            opening = following.turn, len(rules.legal_moves(following))
            holder = next(s for s, hand in enumerate(following.hands) if Tile(6, 6) in hand)
            afresh = (holder, 1) if first_lead == "double" else (0, 9)
            assert opening == ((winner, 9) if kind == "won" else afresh)
    assert seen == {"tie", "reset", "won"}


@pytest.mark.parametrize("options", [{}, {"seats": 3}, PAIRS])
def test_fives_and_threes_is_won_exactly_and_warns_of_every_overshoot(options):
    rules, overshoots = rules_for("fives-and-threes", **options, target=25), 0
    for seed in range(20):
        states = list(positions(random_record(rules, seed)))
        assert max(states[-1].scores) == 25
        for before, after in pairwise(states):
            if before.turn is not None:
                event, warned = after.events[-1], view_to_json(view_for(before, before.turn))
                assert warned["overshooting"].get(str(event.move), 0) == event.overshot
                overshoots += bool(event.overshot)
    assert overshoots


def test_among_three_a_timeout_draws_only_with_nothing_to_play():
    rules = rules_for("all-fives", seats=3)
    hands = ["6-6 6-0 6-1 5-5 4-4", "6-2 6-3 3-3 2-2 1-1", "5-4 5-3 5-1 4-3 4-1"]
    state = dealt(rules, hands).after("6-6 timeout timeout").state
    assert [(str(event.move), event.drew) for event in state.events[1:]] == [
        ("6-2@left", False),
        ("timeout", True),
    ]
    assert state.turn == 2


def test_the_lead_is_ceded_only_by_an_opener_who_has_a_choice():
    rules, ceded = rules_for("partners", style="jamaican", first_lead="any", target=3), 0
    for end, following in round_ends(rules, 20):
        if following is None:
            continue
        if end.round_result.winner is None or not any(end.scores):
            assert following.turn == 0
            with pytest.raises(IllegalMoveError, match=Fault.CANNOT_CEDE):
                rules.apply(following, CEDE)
            continue
        assert rules.apply(following, TIMEOUT).board.laid
        given = rules.apply(following, CEDE)
        assert given.turn == (end.round_result.winner + 2) % 4
        assert CEDE not in rules.legal_moves(given)
        ceded += 1
    assert ceded
