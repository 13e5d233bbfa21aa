"""The computers play Partners as partners."""

import json
import random
from dataclasses import replace

import pytest
from django.core.management import call_command

from games.bots import LEVELS, Reason, advise, choose_move
from games.bots.advice import advice_for
from games.bots.reviewer import chance_between_rounds
from games.engine import GAMES, Move, rules_of, view_for
from games.engine.notation import CEDE
from games.engine.variants.partners import STYLES
from tests.games.bots.positions import leads_to_cede, partners_state, tiles
from tests.support.playouts import random_record, random_rules, view_on_turn

HANDS = (
    "6-6 6-0 6-4 5-5 4-4 1-0 4-0",
    "6-3 5-4 5-0 4-3 3-3 0-0 3-0",
    "6-2 3-2 2-2 5-1 4-1 1-1 2-1",
    "6-5 6-1 5-3 5-2 4-2 3-1 2-0",
)


def moves_of(level, view, tries=40):
    return [str(choose_move(view, level, random.Random(seed))) for seed in range(tries)]


def reason_for(view, move):
    advice = advice_for(view, Move.parse(move), view.legal)
    return advice.reason, advice.number


def test_the_number_that_a_partner_led_is_kept_open():
    view = view_on_turn(partners_state(HANDS, "6-6 6-3@left"))
    assert set(map(str, view.legal)) == {"6-2@right", "3-2@left"}
    assert moves_of("medium", view, 1) == ["3-2@left"]
    assert 0.55 < moves_of("easy", view, 400).count("3-2@left") / 400 < 0.75
    assert reason_for(view, "3-2@left") == (Reason.PARTNER_LED, 6)


def test_a_number_that_an_opponent_passed_on_is_left_open():
    hands = (
        "6-6 6-0 6-4 5-5 4-4 1-0 4-0",
        "2-2 5-4 5-0 4-3 3-3 0-0 3-0",
        "6-3 6-2 3-2 5-1 4-1 1-1 2-1",
        "6-5 6-1 5-3 5-2 4-2 3-1 2-0",
    )
    state = partners_state(hands, "6-6 pass 6-2@left")
    covering = view_on_turn(state)
    assert reason_for(covering, "6-5@right") == (Reason.COVERS_FOR_PARTNER, 6)
    assert moves_of("medium", covering, 1)[0].endswith("@right")
    pressing = view_on_turn(rules_of(state).apply(state, Move.parse("4-2@left")))
    assert reason_for(pressing, "6-4@left") == (Reason.NEXT_PASSED, 0)
    assert reason_for(pressing, "4-0@left") == (Reason.OPPONENT_PASSED, 6)
    assert moves_of("medium", pressing, 1)[0].endswith("@left")


def about_to_block(rest):
    """Seat 1 holds 6-0, the last six, and `rest`. It can leave sixes or blanks at both ends."""
    line = "6-6 6-1 2-1 6-2 6-3 4-3 6-4 6-5 5-0"
    lead, *later = laid = line.split()
    named = f"{line} 6-0 {rest}".split()
    hidden = [str(tile) for tile in GAMES["partners"].tiles(1) if str(tile) not in named]
    kept = (hidden[:4], ["6-0", rest], hidden[4:9], hidden[9:])
    hands = [" ".join(laid[seat::4] + kept[seat]) for seat in range(4)]
    moves = " ".join([lead, *(f"{tile}@left" for tile in later)])
    return view_on_turn(partners_state(hands, moves))


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_blocks_with_a_heavy_hand(level):
    view = about_to_block("5-5 5-4 4-4 5-3")
    assert Move.parse("6-0@left") in view.legal
    assert set(moves_of(level, view, 10)) == {"6-0@right"}
    assert reason_for(view, "6-0@left")[0] != Reason.BLOCKS_TO_WIN


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_the_better_levels_block_with_a_light_hand(level):
    view = about_to_block("0-0 1-0 1-1 2-0")
    assert set(moves_of(level, view, 3)) == {"6-0@left"}
    assert reason_for(view, "6-0@left") == (Reason.BLOCKS_TO_WIN, 0)


def about_to_lead(hand):
    state = leads_to_cede(12)[0]
    others = [tile for tile in rules_of(state).tiles(1) if tile not in tiles(hand)]
    hands = [tuple(others[start::3]) for start in range(3)]
    hands.insert(state.turn, tiles(hand))
    return view_on_turn(replace(state, hands=tuple(hands)))


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_cedes_a_poor_lead_far_more_often_than_a_good_one(level):
    poor, good = map(about_to_lead, ("6-5 6-4 5-3 4-2 3-1 2-0 1-0", "6-6 6-5 6-4 5-3 4-2 3-1 2-0"))
    assert moves_of(level, poor, 20).count("cede") > 2 + 2 * moves_of(level, good, 20).count("cede")


def test_a_hint_to_cede_says_why():
    hints = [advise(view_on_turn(state), random.Random(0)) for state in leads_to_cede(12)[:30]]
    reasons = {hint.reason for hint in hints if hint.move == CEDE}
    assert reasons == {Reason.NO_DOUBLE_TO_LEAD, Reason.PARTNER_LEADS_BEST}


@pytest.mark.parametrize("style", STYLES)
def test_a_lead_is_worth_to_one_side_what_it_costs_the_other(style):
    state = replace(
        GAMES["partners"].with_options({"style": style}).start("quick"), scores=(3, 0) * 2
    )
    chances = [chance_between_rounds(view_for(state, seat)) for seat in range(4)]
    assert 0.5 < chances[0] == chances[2] < 1
    assert chances[1] == chances[3] == pytest.approx(1 - chances[0])


def test_a_six_love_lead_counts_only_if_every_round_left_is_won():
    start = GAMES["partners"].with_options({"style": "jamaican"}).start("quick")
    views = (view_for(replace(start, scores=(won, 0) * 2), 0) for won in (0, 1, 4, 5))
    assert list(map(chance_between_rounds, views)) == [0.5, 33 / 64, 0.625, 0.75]


@pytest.mark.parametrize("level", LEVELS)
def test_the_referee_suggests_a_move_under_any_options(level, tmp_path, capsys, caplog):
    records = []
    for game, seed in ((game, seed) for game in GAMES if GAMES[game].offered for seed in range(16)):
        record = random_record(random_rules(game, seed), seed)
        first = replace(record.rounds[0], moves=record.rounds[0].moves[: 1 + seed % 5])
        records.append(replace(record, rounds=(first,)))
    path = tmp_path / "records.json"
    path.write_text(json.dumps([record.to_json() for record in records]))
    call_command("replay", str(path), "--suggest", level)
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(answers) == len(records)
    assert all(answer["suggestion"] in (answer["legal"] or [None]) for answer in answers)
    assert not caplog.records
