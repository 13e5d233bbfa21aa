"""Captions take their figures from the engine. These hold what they claim in words."""

import pytest

from dominoes_site.pages.examples import for_strategy
from games.catalogue import CATALOGUE
from games.catalogue.teaching import dealt
from games.engine import GAMES, DealError, Ending, IllegalMoveError, Tile

BY_GAME = {key: entry.rules_page.examples() for key, entry in CATALOGUE.items()}
EMBLEMS = {key: entry.emblem for key, entry in CATALOGUE.items()}
STRATEGY = for_strategy()

DUEL, DRAW, FIVES, TRAIN = (BY_GAME[key] for key in ("duel", "draw", "all-fives", "mexican-train"))
BLOCK, THREES = BY_GAME["block"], BY_GAME["fives-and-threes"]


def legal(position):
    return {str(move) for move in GAMES[position.state.game].legal_moves(position.state)}


def test_an_example_cannot_break_the_rules():
    with pytest.raises(IllegalMoveError):
        dealt(GAMES["draw"], ["6-6", "5-5"]).after("6-6 5-5@left")
    with pytest.raises(DealError):
        dealt(GAMES["draw"], ["6-6", "6-6"])


def test_the_choice_of_end_decides_what_both_ends_show():
    assert DUEL["choice"].playable == {"5-1", "5-0"}
    assert DUEL["on_left"].ends == {"left": 5, "right": 5}
    assert DUEL["on_right"].ends == {"left": 1, "right": 1}


@pytest.mark.parametrize(
    "position", [DUEL["blocked"], DRAW["blocked"], STRATEGY["blocked"], STRATEGY["locked"]]
)
def test_the_reader_wins_each_block_and_can_count_the_other_hand(position):
    result = position.state.round_result
    assert (result.ending, result.winner) == (Ending.BLOCKED, 0)
    assert position.ends["left"] == position.ends["right"]
    assert position.suits[position.ends["left"]].on_table == 7
    assert 168 - position.table_pips - position.pips[0] == result.pips[1]


@pytest.mark.parametrize("game", [DRAW, FIVES, TRAIN, BLOCK, THREES])
def test_the_reader_goes_out(game):
    result = game["went_out"].state.round_result
    assert (result.ending, result.winner) == (Ending.WENT_OUT, 0)


def test_the_awards_show_the_rule_that_they_illustrate():
    assert DRAW["blocked"].pips[0] > 0
    assert DRAW["blocked"].awarded[0] == DRAW["blocked"].pips[1]
    assert FIVES["went_out"].awarded[0] != FIVES["went_out"].pips[1]
    assert TRAIN["went_out"].awarded[:2] == (0, TRAIN["went_out"].pips[1])


@pytest.mark.parametrize(
    ("name", "written", "points"),
    [
        ("lone", "4 + 1 = 5", 5),
        ("spinner", "8 + 1 = 9", 0),
        ("arm", "2 + 3 + 5 = 10", 10),
        ("doubles", "4 + 6 + 5 = 15", 15),
    ],
)
def test_all_fives_counts(name, written, points):
    assert (FIVES[name].count_sum, FIVES[name].last_points) == (written, points)


def test_the_examples_for_more_players_show_whose_pips_are_scored():
    three, pairs = DRAW["three"], FIVES["pairs"]
    assert (three.hands[0], three.awarded) == ([], (three.pips[1] + three.pips[2], 0, 0))
    # Rounded one by one, or with the partner's pips, they would make 15.
    assert (pairs.pips, pairs.awarded) == ([0, 8, 2, 4], (10, 0, 10, 0))


def test_block_shows_a_pass_a_block_and_two_on_love():
    assert str(BLOCK["passed"].state.events[-1].move) == "pass"
    assert BLOCK["passed"].playable == {"5-5", "6-3"}
    blocked = BLOCK["blocked"]
    assert blocked.state.round_result.ending is Ending.BLOCKED
    assert 0 < blocked.pips[0] < blocked.pips[1] == blocked.awarded[0]
    assert (BLOCK["cut_throat"].hands[0], BLOCK["cut_throat"].scores) == ([], (1, 0, 0))


def test_fives_and_threes_counts_and_finishes_as_its_captions_say():
    counted = [(position.count_sum, position.last_points) for position in THREES.values()]
    assert counted == [
        *[("6 + 3 = 9", 3), ("6 + 4 = 10", 2), ("5 + 10 = 15", 8)],
        *[("2 + 10 = 12", 0), ("4 + 10 = 14", 0)],
    ]
    assert (THREES["went_out"].scores[0], THREES["went_out"].state.winners) == (15, (0,))
    worth = {3: 1, 5: 1, 6: 2, 9: 3, 10: 2, 12: 4, 15: 8, 18: 6, 20: 4}
    assert THREES["both"].scoring_counts == worth


def test_an_opening_double_five_scores_ten():
    assert dealt(GAMES["all-fives"], ["5-5", ""]).after("5-5").last_points == 10


def test_markers_and_doubles_open_the_trains_that_the_captions_name():
    marked, open_double, covered = (
        TRAIN[name].state for name in ("marked", "open_double", "covered")
    )
    assert marked.turn == 0
    assert set(marked.board.places_for(0)) == {"0", "mexican", "1"}
    assert (open_double.turn, open_double.board.places_for(2)) == (0, ("0",))
    assert covered.board.open_double is None
    assert len(marked.hands[0]) - len(covered.hands[0]) == 2


def test_a_draw_shows_which_number_to_lead():
    drawn, squeezed = STRATEGY["drawn"], STRATEGY["squeezed"]
    assert not any(drawn.ends["left"] in tile for tile in drawn.state.hands[1])
    assert set(squeezed.ends.values()) == {drawn.ends["left"]}
    assert legal(squeezed) == {"draw"}
    assert squeezed.suits[drawn.ends["left"]].in_hand > 1


def test_the_last_six_is_the_readers_and_costs_the_opponent_the_whole_pile():
    before = STRATEGY["last_six"]
    assert before.suits[before.ends["left"]] == (6, 6, 1, 0)
    assert {event.seat for event in STRATEGY["locked"].state.events if event.drew} == {1}
    assert STRATEGY["locked"].draws == 14


def test_unseen_tiles_are_those_in_the_other_hand_and_the_pile():
    position = STRATEGY["last_six"]
    hidden = (*position.state.hands[1], *position.state.pile)
    for suit in position.suits:
        assert suit.unseen == sum(suit.number in tile for tile in hidden)


@pytest.mark.parametrize("game", GAMES)
def test_a_games_emblem_comes_from_its_own_set(game):
    assert max(Tile.parse(tile).high for tile in EMBLEMS[game]) <= GAMES[game].highest_half


def test_each_style_of_partners_shows_what_its_caption_says():
    shown = BY_GAME["partners"]
    results = {style: position.state.results[0] for style, position in shown.items()}
    assert {result.winner for result in results.values()} == {0}
    blocks = {style for style, result in results.items() if result.ending == "blocked"}
    assert blocks == {"international", "cuban"}
    assert {style: list(position.items) for style, position in shown.items()} == {
        "classic": ["opponents_pips"],
        "international": ["all_pips"],
        "dominican": ["all_pips", "capicua"],
        "puerto_rican": ["all_pips", "chuchazo", "prize"],
        "cuban": ["opponents_pips"],
        "jamaican": ["game"],
        "brazilian": ["la_e_lo"],
    }
    you, after, partner, before = results["cuban"].pips
    assert you + partner > after + before
