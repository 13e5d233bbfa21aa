import pytest

from ratings import trophies


@pytest.mark.parametrize(
    ("held", "score", "change"), [(0, 1, 30), (30, 0, -15), (10, 0, -10), (0, 0, 0), (30, 0.5, 0)]
)
def test_trophies_never_fall_below_nothing(held, score, change):
    assert trophies.change(held, score) == change


def test_each_tier_starts_at_its_floor():
    counts = (0, 149, 150, 449, 450, 999, 1000, 1999, 2000)
    keys = " ".join(trophies.tier(count).key for count in counts)
    assert keys == "wood wood bronze bronze silver silver gold gold diamond"
