import json
import random
from dataclasses import replace
from functools import cache

import pytest

from games.bots import Advice, Grade, Judgement, Reason, Review, review_match, reviewer
from games.bots.plays import distinct_moves
from games.bots.reviews import Estimate
from games.engine import GAMES, Deal, Move, Record, RoundRecord, positions, replay, view_for
from games.engine.notation import CEDE
from games.engine.variants.partners import STYLES
from tests.games.bots.positions import line_record
from tests.support.computers import review_with
from tests.support.playouts import hidden_tiles, random_record, random_rules

SIXES, NO_SIXES = "6-6 6-5 6-4 6-3 6-2 6-1 6-0", "5-4 5-5 4-4 3-3 2-2 1-1 0-0"


@pytest.fixture(autouse=True)
def _fewer_samples_for_long_matches(monkeypatch):
    review_with(monkeypatch, "mexican-train", 128)
    review_with(monkeypatch, "draw", 256)
    for game in ("partners", "block", "fives-and-threes"):
        review_with(monkeypatch, game, 256)


def review(record, seat=0):
    return review_match(record, seat, lambda done, total: None)


@cache
def reviewed(game):
    record, calls = random_record(game, 2, timeout_rate=0.08), []
    return record, review_match(record, 1, lambda *call: calls.append(call)), calls


@pytest.mark.parametrize("game", GAMES)
def test_the_chart_follows_the_positions_from_even_chances_to_the_result(game):
    record, result, calls = reviewed(game)
    states = list(positions(record))
    assert calls == [(done, len(states)) for done in range(1, len(states) + 1)]
    assert len(result.chances) == len(states)
    assert all(0 <= chance <= 1 for chance in result.chances)
    assert result.chances[0] == 1 / len(GAMES[game].sides)
    assert result.chances[-1] == (1 in states[-1].winners)


@pytest.mark.parametrize("game", GAMES)
def test_every_real_choice_is_judged_and_nothing_else(game):
    record, result, _ = reviewed(game)
    states = list(positions(record))
    assert [(each.position, each.played) for each in result.judgements] == [
        (index, states[index + 1].events[-1].move)
        for index, state in enumerate(states)
        if state.turn == 1
        and len(distinct_moves(view_for(state, 1))) > 1
        and states[index + 1].events[-1].move.kind == "play"
    ]
    assert 0 < result.accuracy <= 100
    for each in result.judgements:
        assert (each.better is None) == (each.grade in (Grade.BEST, Grade.GOOD))
        if each.better:
            assert each.played != each.better.move
            assert each.better.move in GAMES[game].legal_moves(states[each.position])


@pytest.mark.parametrize("game", GAMES)
def test_every_legal_move_has_a_chance_wherever_there_was_a_choice(game):
    record, result, _ = reviewed(game)
    views = dict(enumerate(view_for(state, 1) for state in positions(record)))
    choices = [at for at, view in views.items() if view.legal and len(distinct_moves(view)) > 1]
    assert list(result.prospects) == choices
    for index, prospects in result.prospects.items():
        assert sorted(each.move for each in prospects) == sorted(views[index].legal)
        assert prospects[0][1:] == (result.chances[index], Grade.BEST)
    for each in result.judgements:
        [played] = (one for one in result.prospects[each.position] if one.move == each.played)
        assert played.grade == each.grade


@pytest.mark.parametrize("game", GAMES)
def test_a_review_survives_storage(game):
    _, result, _ = reviewed(game)
    assert Review.from_json(json.loads(json.dumps(result.to_json()))) == result


@pytest.mark.parametrize(
    "rules",
    [GAMES["partners"].with_options({"style": style}) for style in STYLES]
    + [random_rules("partners", seed) for seed in range(1, 8)],
    ids=lambda rules: ",".join(map(str, rules.options.values())),
)
def test_partners_is_reviewed_under_any_options_and_only_for_the_seat(rules, monkeypatch):
    review_with(monkeypatch, "partners", 64)
    target = min(rules.goals["quick"], 2 if rules.goals["quick"] < 10 else 60)
    record = random_record(rules.with_options({**rules.options, "target": target}), 3)
    states, result = list(positions(record)), review(record, 2)
    assert (result.chances[0], result.chances[-1]) == (0.5, 2 in states[-1].winners)
    assert all(0 <= chance <= 1 for chance in result.chances)
    assert {states[each.position].turn for each in result.judgements} == {2}
    assert 0 < result.accuracy <= 100


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("draw", {"seats": 3, "first_lead": "double", "target": 30}),
        ("all-fives", {"seats": 4, "pairs": True, "target": 50}),
        ("block", {"style": "cut-throat", "target": 2}),
        ("block", {"seats": 4, "scoring": "rounds", "target": 2}),
        ("fives-and-threes", {"seats": 4, "pairs": True, "target": 31}),
    ],
)
def test_a_table_of_three_or_four_is_reviewed(game, options, monkeypatch):
    review_with(monkeypatch, game, 64)
    rules = GAMES[game].with_options(options)
    record = random_record(rules, 3, timeout_rate=0.05)
    result = review(record, 2)
    assert result.chances[0] == round(1 / len(rules.sides), 4)
    assert result.chances[-1] == (2 in replay(record).winners)
    assert all(0 <= chance <= 1 for chance in result.chances)
    assert 0 < result.accuracy <= 100


def test_ceding_the_lead_is_judged_as_any_other_choice():
    rules = GAMES["partners"].with_options({"lead": "pair", "target": 70})
    first = random_record(rules, 0).rounds[0]
    record = Record(
        "partners", "quick", (first, RoundRecord(first.deal, (CEDE,))), options=rules.options
    )
    result = review(record, replay(record).events[0].seat)
    judgement = result.judgements[-1]
    grades = {prospect.move: prospect.grade for prospect in result.prospects[judgement.position]}
    assert (judgement.played, judgement.grade, len(grades)) == (CEDE, grades[CEDE], 8)


def first_moves(record, count):
    deal, moves = record.rounds[0].deal, record.rounds[0].moves
    return replace(record, rounds=(RoundRecord(deal, moves[:count]),))


def with_hidden_tiles_moved(record, rng):
    """Another legal record that looks the same from seat 0 at every move."""
    hidden, (played,) = sorted(hidden_tiles(replay(record), 0)), record.rounds
    seen = [view_for(state, 0) for state in positions(record)]
    for _ in range(20):
        first, second = rng.sample(hidden, 2)
        swap = {first: second, second: first}
        hands = tuple(tuple(swap.get(tile, tile) for tile in hand) for hand in played.deal.hands)
        deal = Deal(hands, tuple(swap.get(tile, tile) for tile in played.deal.pile))
        other = replace(record, rounds=(replace(played, deal=deal),))
        try:
            if [view_for(state, 0) for state in positions(other)] == seen:
                record, (played,) = other, other.rounds
        except ValueError:
            continue
    return record


@pytest.mark.parametrize("game", GAMES)
def test_moving_the_hidden_tiles_changes_no_value_of_a_review(game):
    record = first_moves(random_record(game, 4), 8)
    other = with_hidden_tiles_moved(record, random.Random(0))
    assert other.rounds[0].deal.hands != record.rounds[0].deal.hands
    result = review(record)
    assert result.judgements
    assert result.prospects
    assert review(other) == result


def test_later_events_change_no_earlier_grade():
    record, result, _ = reviewed("draw")
    early = review(first_moves(record, 10), 1)
    assert early.judgements
    assert early.judgements == result.judgements[: len(early.judgements)]
    assert early.chances == result.chances[: len(early.chances)]


def test_a_planted_blunder_is_found():
    hands = "6-6 4-4 4-0 2-1 3-2 2-0 1-1", "6-4 5-4 5-5 5-0 3-3 2-2 0-0"
    best = review(line_record("all-fives", *hands, "6-6 6-4@left 4-4@left"))
    worst = review(line_record("all-fives", *hands, "6-6 6-4@left 4-0@left"))
    assert best.judgements[-1].grade == Grade.BEST
    blunder = worst.judgements[-1]
    assert (blunder.position, blunder.grade) == (3, Grade.BLUNDER)
    assert blunder.better == Advice(Move.parse("4-4@left"), Reason.SCORES, 20)
    assert worst.accuracy < best.accuracy
    assert worst.cost > best.cost
    assert worst.luck == best.luck


@pytest.mark.parametrize("moves", ["6-3 3-3@right", "6-6 draw", "6-5 timeout"])
def test_a_forced_move_or_a_timeout_is_left_alone(moves):
    result = review(line_record("duel", SIXES, NO_SIXES, moves), 1)
    assert (result.judgements, result.accuracy, result.cost) == ((), None, 0)


def test_a_loss_within_the_noise_is_not_marked(monkeypatch):
    class NoisySearch:
        def estimate(self, view, moves, seed, count, even):
            steady, erratic = Estimate((0.3,) * 16), Estimate((0.0, 1.0) * 8)
            return [steady if str(move) == "6-5" else erratic for move in moves or [None]]

    monkeypatch.setattr(reviewer, "load_search", NoisySearch)
    result = review(line_record("duel", SIXES, NO_SIXES, "6-5"))
    assert result.judgements == (Judgement(1, Move.parse("6-5"), Grade.GOOD),)
    assert result.accuracy == 100


def test_luck_is_the_deal_and_the_draws_whatever_was_chosen():
    strong = review(line_record("duel", SIXES, NO_SIXES, ""))
    assert strong.luck == strong.deal_luck == pytest.approx(strong.chances[1] - 0.5)
    assert strong.luck > 0.2
    hands, moves = ("6-6 6-5 6-4 1-0 2-0 3-0 4-0", NO_SIXES), "6-6 draw"
    hit = review(line_record("duel", *hands, moves, pile="6-3"), 1)
    miss = review(line_record("duel", *hands, moves, pile="2-1"), 1)
    assert hit.deal_luck == miss.deal_luck
    assert hit.draw_luck != miss.draw_luck
    assert hit.draw_luck == pytest.approx(hit.chances[-1] - hit.chances[-2])


def test_forfeited_and_empty_records_are_reviewed():
    forfeited = replace(line_record("duel", SIXES, NO_SIXES, "6-5"), forfeit=0)
    assert [review(forfeited, seat).chances[3:] for seat in (0, 1)] == [(0,), (1,)]
    assert review(Record("mexican-train", "quick", ()), 3) == Review(3, (0.25,), (), None, 0, 0)


def test_a_seat_that_does_not_exist_is_refused():
    with pytest.raises(ValueError, match="duel has no seat 2"):
        review(Record("duel", "", ()), 2)


def test_the_stored_form_stays_readable():
    better = {"move": "6-4@left", "reason": "scores", "number": 10}
    marked = {"position": 2, "played": "3-1@up", "grade": "mistake", "loss": 0.1, "better": better}
    stored = {"format": 1, "seat": 0, "chances": [0.5], "judgements": [marked], "accuracy": 50.0}
    stored |= {"deal_luck": 0.1, "draw_luck": -0.2, "prospects": None}
    advice = Advice(Move.parse("6-4@left"), Reason.SCORES, 10)
    judgement = Judgement(2, Move.parse("3-1@up"), Grade.MISTAKE, 0.1, advice)
    assert Review.from_json(stored) == Review(0, (0.5,), (judgement,), 50.0, 0.1, -0.2, None)
    with pytest.raises(ValueError, match="unknown review format 2"):
        Review.from_json(stored | {"format": 2})
