import random
import re
from collections import Counter

from games.engine import GAMES, Tile, fair_deal
from tests.support.programs import ROOT

VECTOR = (ROOT / "docs/reference/fair-deal.md").read_text().partition("## Test vector")[2]
ROWS = re.findall(r"^\| (\d+) \| (\d-\d) \| `(\w{64})` \|$", VECTOR, re.MULTILINE)
SLOTS = [fair_deal.Slot(Tile.parse(tile), f"{int(slot):032x}") for slot, tile, _ in ROWS]
COMMITMENTS = [commitment for _, _, commitment in ROWS]


def documented(label):
    return re.search(rf"^\| {label} \| `(.*?)` \|$", VECTOR, re.MULTILINE)[1]


SEEDS = [documented("seat 0's seed"), ""]
ORDER = [int(slot) for slot in documented("slots as dealt").split()]


def test_python_agrees_with_the_documented_vector():
    assert len(SLOTS) == 28
    assert fair_deal.commitments(documented("match id"), 1, SLOTS) == COMMITMENTS
    assert fair_deal.dealing_order(COMMITMENTS, SEEDS) == ORDER
    deal = GAMES["duel"].split([SLOTS[slot].tile for slot in ORDER])
    dealt = [" ".join(map(str, tiles)) for tiles in (*deal.hands, deal.pile)]
    assert dealt == [documented(name) for name in ("seat 0's hand", "seat 1's hand", "pile")]


def test_javascript_agrees_with_the_documented_vector(javascript):
    for index, slot in enumerate(SLOTS):
        opening = {"slot": index, "tile": str(slot.tile), "salt": slot.salt}
        assert javascript("commitment", documented("match id"), 1, opening) == COMMITMENTS[index]
    assert javascript("dealingOrder", COMMITMENTS, SEEDS) == ORDER


def test_with_the_slots_fixed_one_players_seeds_spread_every_tile_evenly():
    rng, deals = random.Random(28), 14_000
    landed = Counter()
    for _ in range(deals):
        order = fair_deal.dealing_order(COMMITMENTS, ["", rng.randbytes(16).hex()])
        landed.update(enumerate(order))
    expected = deals / 28
    cells = [landed[position, slot] for position in range(28) for slot in range(28)]
    # Chi-squared over 28 tiles in 28 positions has a mean near 756 and a deviation near 40.
    assert 600 < sum((count - expected) ** 2 / expected for count in cells) < 920
    for slot in range(28):
        for start, stop in ((0, 7), (7, 14), (14, 28)):
            share = sum(landed[position, slot] for position in range(start, stop)) / deals
            assert abs(share - (stop - start) / 28) < 0.02
