import pytest

from ratings import elo


@pytest.mark.parametrize(
    ("yours", "theirs", "score", "played", "change"),
    [
        (1200, 1200, 1, 0, 16),
        (1200, 1200, 0, 19, -16),
        (1200, 1200, 1, 20, 8),
        (1200, 1200, 0.5, 0, 0),
        (1200, 1600, 1, 0, 29),
        (1600, 1200, 1, 0, 3),
        (1600, 1200, 0.5, 20, -7),
    ],
)
def test_a_change_follows_the_formula(yours, theirs, score, played, change):
    assert elo.change(yours, theirs, score, played) == change
