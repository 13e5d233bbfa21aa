"""What the worked records of Partners leave out."""

import random
from dataclasses import replace

import pytest

from games.engine import (
    GAMES,
    TIMEOUT,
    Fault,
    IllegalMoveError,
    Move,
    OptionError,
    Record,
    RecordError,
    positions,
    replay,
    view_for,
)
from games.engine.line_rules import rank_to_lead
from games.engine.wire import view_to_json
from tests.support.playouts import RULE_CASES, random_deal, random_record, random_rules

PARTNERS = GAMES["partners"]


def reached(name):
    return replay(Record.from_json(RULE_CASES[f"partners: {name}"]["record"]))


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"style": "texan"}, "style must be one of classic, international"),
        ({"hand": "7"}, "hand must be one of 7, 6, 10"),
        ({"capicua": 101}, "capicua must be a whole number from 0 to 100"),
        ({"capicua": True}, "capicua must be a whole number"),
        ({"prizes": 1}, "prizes must be one of true, false"),
        ({"target": 0}, "target must be a whole number from 1 to 1000"),
        ({"seats": 4}, "partners has no option 'seats'"),
        ({"style": "jamaican", "corrido": 5}, "corrido can't go with six-love"),
        (
            {"style": "dominican", "scoring": "batida", "capicua": 25},
            "capicua can't go with batida",
        ),
    ],
)
def test_a_bad_option_is_refused_by_name(options, named):
    with pytest.raises(OptionError, match=named):
        PARTNERS.with_options(options)
    record = {"format": 2, "game": "partners", "length": "quick", "rounds": []}
    with pytest.raises(RecordError, match=named):
        Record.from_json(record | {"options": options})


@pytest.mark.parametrize("style", ["dominican", "puerto-rican"])
@pytest.mark.parametrize("scoring", ["six-love", "batida"])
def test_a_styles_own_bonuses_give_way_to_a_scoring_that_has_none(style, scoring):
    in_force = PARTNERS.with_options({"style": style, "scoring": scoring}).in_force
    assert not any(in_force[name] for name in ("capicua", "chuchazo", "corrido", "prizes"))
    assert in_force["lead"] == "winner"


def test_a_style_fills_in_the_rest_and_only_classic_looks_at_the_length():
    assert PARTNERS.goals == {"quick": 100, "standard": 200}
    rules = PARTNERS.with_options({"style": "dominican", "capicua": 30})
    assert rules.all_options("quick") == {
        **{"style": "dominican", "hand": 7, "scoring": "all", "block": "blocker", "lead": "winner"},
        **{"capicua": 30, "chuchazo": 0, "corrido": 25, "prizes": False, "target": 200},
        "first_lead": "double",
    }


def test_the_first_lead_is_forced():
    state = PARTNERS.deal(PARTNERS.start("quick"), random_deal(PARTNERS, 1, random.Random(0)))
    assert list(map(str, PARTNERS.legal_moves(state))) == ["6-6"]
    with pytest.raises(IllegalMoveError) as refusal:
        PARTNERS.apply(state, Move.play(min(state.hands[state.turn])))
    assert refusal.value.fault is Fault.MUST_LEAD


def test_six_love_opens_afresh_after_a_tie_or_a_return_to_nothing_and_only_then():
    rules, seen = PARTNERS.with_options({"style": "jamaican", "target": 3}), set()
    for seed in range(40):
        for state in positions(random_record(rules, seed)):
            if state.round > 1 and not state.events:
                last = state.results[-1]
                kind = "tie" if last.winner is None else "won" if any(last.scores) else "reset"
                seen.add(kind)
                best = max((tile for hand in state.hands for tile in hand), key=rank_to_lead)
                if kind == "won":
                    *plays, cede = rules.legal_moves(state)
                    assert (state.turn, len(plays), str(cede)) == (last.winner, 7, "cede")
                else:
                    assert rules.legal_moves(state) == (Move.play(best),)
    assert seen == {"tie", "won", "reset"}


def test_a_timeout_lays_the_lightest_tile_on_the_left_if_it_can_and_its_event_shows_it():
    for state in positions(random_record(PARTNERS, 0)):
        plays = [move for move in PARTNERS.legal_moves(state) if move.tile]
        if plays:
            lightest = min((move.tile for move in plays), key=lambda tile: (tile.pips, tile.high))
            wanted = min(str(move) for move in plays if move.tile == lightest)
            event = view_to_json(view_for(PARTNERS.apply(state, TIMEOUT), None))["events"][-1]
            assert event == {"seat": state.turn, "move": wanted, "timeout": True}


@pytest.mark.parametrize("seed", range(30))
def test_partners_share_a_score_and_the_reckoning_adds_up_to_it(seed):
    rules = random_rules("partners", seed)
    for state in positions(random_record(rules, seed, timeout_rate=0.05)):
        assert state.scores[:2] == state.scores[2:]
        if state.round:
            assert len(state.pile) == len(rules.tiles(1)) - 4 * rules.hand_size
        if result := state.round_result:
            items = view_to_json(view_for(state, 0))["reckoning"]
            assert sum(item["points"] for item in items) == max(result.awarded)


def test_a_forfeit_is_the_sides_and_the_scores_stand():
    record = Record.from_json(RULE_CASES["partners: capicua"]["record"])
    state = replay(Record.from_json(replace(record, forfeit=2).to_json()))
    assert (state.winners, state.scores) == ((1, 3), reached("capicua").scores)


def test_partners_needs_format_2_and_format_1_ignores_options():
    with pytest.raises(RecordError, match="needs format 2"):
        Record.from_json({"format": 1, "game": "partners", "length": "quick", "rounds": []})
    old = Record.from_json({"format": 1, "game": "duel", "rounds": [], "options": {"x": 1}})
    assert old.to_json() == {"format": 2, "game": "duel", "options": {}, "rounds": []}
