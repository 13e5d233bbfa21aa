import re

import pytest

from accounts.models import User
from games.catalogue import CATALOGUE
from games.catalogue.teaching import READER
from games.engine import Ending, view_for
from games.engine.notation import Tile
from games.models import Match

every_game = pytest.mark.parametrize("entry", CATALOGUE.values(), ids=CATALOGUE)


def asked(entry):
    """Each step, with the position in which it is asked."""
    steps = list(entry.lesson.played(entry.rules))
    positions = [entry.lesson.opening(entry.rules), *(step.states[-1] for step in steps)]
    return list(zip(steps, positions, strict=False))


@every_game
def test_every_step_is_the_learners_and_their_side_goes_out(entry):
    steps = asked(entry)
    assert {state.turn for _, state in steps} == {READER}
    result = steps[-1][0].states[-1].round_result
    assert result.ending is Ending.WENT_OUT
    assert {READER, result.winner} <= set(next(s for s in entry.rules.sides if READER in s))


@every_game
def test_a_line_names_only_tiles_in_view_and_sums_that_score(entry):
    for step, state in asked(entry):
        line = str(step.line)
        named = {Tile.parse(text) for text in re.findall(r"\d+-\d+", line)}
        assert named <= view_for(state, READER).seen_tiles(), line
        if "%(end)s" in line:
            assert step.move.place
        if found := re.search(r"([\d +]+) = (\d+)", line):
            board = step.states[0].board
            assert [int(term) for term in found[1].split("+")] == list(board.count_terms.values())
            points = entry.rules.points_for_count(int(found[2]))
            assert step.states[0].events[-1].points == points > 0


@pytest.mark.django_db
@every_game
def test_a_lesson_is_linked_from_home_and_the_rules_and_stores_nothing(client, entry):
    path = f"/learn/{entry.key}/"
    for page in ("/", f"/rules/{entry.key}/"):
        assert f'href="{path}"' in client.get(page).text
    assert client.get(path).status_code == 200
    assert not User.objects.exists()
    assert not Match.objects.exists()


@pytest.mark.django_db
def test_the_lesson_of_fives_and_threes_overshoots_and_then_finishes_exactly(client):
    steps = client.get("/learn/fives-and-threes/").context["lesson"]["steps"]
    overshot, end = steps[-2]["states"][0], steps[-1]["states"][-1]
    assert (overshot["scores"][0], overshot["events"][-1]["overshot"]) == (14, 4)
    assert (end["goal"], end["scores"][0], end["winners"]) == (15, 15, [0])


@pytest.mark.django_db
def test_an_unknown_game_has_no_lesson(client):
    assert client.get("/learn/chess/").status_code == 404
