import re

import pytest
from django.utils.html import strip_tags

from games.frames import topics
from games.models import Kind, Topic
from games.services import away
from tests.support.accounts import visitor
from tests.support.matches import make_guest, make_user, user_at
from tests.support.scene import Scene

pytestmark = pytest.mark.django_db


@pytest.fixture
def scene():
    people = [make_user("ana"), make_guest()]
    return Scene("draw", people, kind=Kind.PRIVATE, clocked=False, keep_order=True).deal()


def home_of(scene, seat):
    page = visitor(user_at(scene.match, seat)).get("/").text
    return " ".join(strip_tags(re.search("<main.*</main>", page, re.S)[0]).split())


def test_home_says_whose_turn_it_is_and_since_when(scene):
    assert "Your turn since 1 Jan, 00:00 UTC" in home_of(scene, 0)
    assert "ana’s turn since 1 Jan, 00:00 UTC" in home_of(scene, 1)
    scene.wait(7200, step=3600)
    scene.move(0)
    assert "Your turn since 1 Jan, 02:00 UTC" in home_of(scene, 1)


def test_whoever_is_on_turn_can_be_reminded_while_they_are_not_there(
    scene, django_capture_on_commit_callbacks
):
    assert "Remind" not in home_of(scene, 1)
    Topic.objects.all().delete()
    with django_capture_on_commit_callbacks(execute=True):
        scene.leave(1)
    assert not Topic.objects.exists()
    with django_capture_on_commit_callbacks(execute=True):
        scene.leave(0)
    assert topics.revisions([topics.of_player(scene.user_id(1))])
    assert "Remind ana" in home_of(scene, 1)
    assert "Remind" not in home_of(scene, 0)


def test_a_result_stays_until_it_has_been_shown(scene):
    scene.resign(0)
    match = scene.match
    visitor(user_at(match, 1)).get(match.get_absolute_url())
    away.note_seen(match.id, scene.user_id(1), match.version - 1, scene.now)
    assert "See how Draw Dominoes ended ana" in home_of(scene, 1)
    away.note_seen(match.id, scene.user_id(1), match.version, scene.now)
    assert "See how" not in home_of(scene, 1)


def test_someone_whose_seat_a_computer_finished_is_told_once():
    scene = Scene("mexican-train", kind=Kind.PRIVATE, clocked=False).deal()
    first, second = (seat.index for seat in scene.match.people)
    scene.leave(first)
    scene.resign(first)
    scene.wait(5)
    scene.resign(second)
    assert "with a computer in your seat" not in home_of(scene, first)
    assert "See how Mexican Train ended" in home_of(scene, first)


def test_a_match_with_a_clock_leaves_no_result_there():
    scene = Scene(kind=Kind.PRIVATE).deal()
    scene.resign(0)
    assert "See how" not in home_of(scene, 1)
