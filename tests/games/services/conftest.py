import pytest

from tests.support.scene import Scene


@pytest.fixture
def duel(db):
    """Two people, present and dealt. Seat 1 has opened with 6-0, and seat 0 must draw."""
    return Scene.from_case("duel: a drawn tile that fits must be played", stop_before=1)


@pytest.fixture
def last_tile(db):
    """Seat 0 is about to go out with `5-0@right`."""
    return Scene.from_case("duel: going out", stop_before=1)
