"""The two checkers must give the same verdict on honest rounds and on every kind of cheating."""

import json
import re

import pytest
from django.core.management import CommandError, call_command

from games.engine import GAMES, Tile, fair_deal
from games.engine.fair_deal import Evidence, check
from tests.support.evidence import evidence_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def verdict(javascript):
    def agreed(file):
        in_python = check(Evidence.from_json(file))
        assert javascript("check", file) == in_python._asdict()
        return tuple(in_python)

    return agreed


@pytest.fixture
def file(played_round):
    return evidence_of(played_round("draw"), 1, 0)


@pytest.mark.parametrize("game", GAMES)
def test_an_honest_round_is_verified(played_round, verdict, game):
    assert verdict(evidence_of(played_round(game), 1, 0)) == ("verified", "")


def own_draw(file):
    return next(event for event in file["saw"]["events"] if "tile" in event)


def change_a_commitment(file):
    file["proof"]["commitments"][5] = "0" * 64


def add_a_seed(file):
    file["proof"]["seeds"].append("")


def pick_the_computers_seed(file):
    file["proof"]["seeds"][1] = "ab" * 16


def open_another_tile(file):
    first, second = file["proof"]["openings"][:2]
    first["tile"], second["tile"] = second["tile"], first["tile"]


def commit_to_one_tile_twice(file):
    first, second = file["proof"]["openings"][:2]
    second["tile"] = first["tile"]
    slot = fair_deal.Slot(Tile.parse(second["tile"]), second["salt"])
    forged = fair_deal.commitment(file["match"], 1, second["slot"], slot)
    file["commitments"][second["slot"]] = file["proof"]["commitments"][second["slot"]] = forged


def swap_a_pile_tile(file):
    own_draw(file)["tile"] = file["saw"]["dealt"][0]


def deal_another_hand(file):
    file["saw"]["dealt"][0] = own_draw(file)["tile"]


def slip_a_tile_into_the_hand(file):
    theirs = next(e for e in file["saw"]["events"] if e["seat"] == 1 and "-" in e["move"])
    file["saw"]["held"].append(theirs["move"].partition("@")[0])


def play_a_tile_never_held(file):
    next(e for e in file["saw"]["events"] if e["seat"] == 1 and "-" in e["move"])["seat"] = 0


def keep_a_seen_tile_face_down(file):
    file["proof"]["openings"].pop()


def show_another_hand(file):
    file["saw"]["shown_hands"].reverse()


@pytest.mark.parametrize(
    ("cheat", "cause"),
    [
        (change_a_commitment, "commitments"),
        (add_a_seed, "seeds"),
        (pick_the_computers_seed, "computer-seed"),
        (open_another_tile, "opening"),
        (commit_to_one_tile_twice, "duplicate"),
        (swap_a_pile_tile, "order"),
        (deal_another_hand, "order"),
        (slip_a_tile_into_the_hand, "order"),
        (play_a_tile_never_held, "order"),
        (keep_a_seen_tile_face_down, "order"),
        (show_another_hand, "order"),
    ],
)
def test_cheating_fails_with_its_cause(file, verdict, cheat, cause):
    cheat(file)
    assert verdict(file) == ("failed", cause)


def test_an_unused_seed_is_never_verified(file, verdict):
    file["seed"] = "00" * 16
    assert verdict(file) == ("unchecked", "seed-unused")


@pytest.fixture
def verify(tmp_path):
    def run(content):
        path = tmp_path / "proof.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        call_command("verify-deal", str(path))

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_verifies_a_file_however_it_was_saved(file, verify, capsys, encoding):
    verify(json.dumps(file, indent=2).replace("\n", "\r\n").encode(encoding))
    assert capsys.readouterr().out.startswith("Deal verified: round 1")


@pytest.mark.parametrize(
    ("change", "status", "words"),
    [
        (pick_the_computers_seed, 1, "FAILED.*computer's seed"),
        (lambda file: file.update(seed="00" * 16), 3, "Could not check.*not used"),
    ],
)
def test_the_command_exits_with_its_verdict(file, verify, capsys, change, status, words):
    change(file)
    with pytest.raises(SystemExit) as stop:
        verify(file)
    assert stop.value.code == status
    assert re.search(words, capsys.readouterr().out)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: b"", "it is empty"),
        (lambda file: json.dumps(file).encode()[:900], "not whole JSON"),
        (lambda file: b"\x89PNG\r\n\x1a\n\xff", "not JSON text"),
        (lambda file: b"[" * 100_000, "not JSON text"),
        (lambda file: file | {"note": " " * 2**20}, "over the limit of 1 MiB"),
        (lambda file: [file], "not a JSON object"),
        (lambda file: file["proof"], "“format” is missing"),
        (lambda file: file | {"format": 2}, "its format is 2"),
        (lambda file: file | {"seat": 7}, "names a seat"),
        (lambda file: file | {"round": "1"}, "“round” holds '1'"),
        (lambda file: file | {"match": "\ud800"}, "“match” holds"),
        (lambda file: file | {"saw": file["saw"] | {"dealt": ["6_4"]}}, "'6_4' is not a tile"),
        (lambda file: file | {"proof": file["proof"] | {"openings": [{}]}}, r"openings\[\].tile"),
    ],
)
def test_a_damaged_file_gets_a_message_that_names_the_cause(file, verify, damage, cause):
    with pytest.raises(CommandError, match=cause) as error:
        verify(damage(file))
    assert error.value.returncode == 2


def test_an_endless_file_is_refused():
    with pytest.raises(CommandError, match="over the limit") as error:
        call_command("verify-deal", "/dev/zero")
    assert error.value.returncode == 2


def test_whole_numbers_may_have_been_saved_with_a_point(file, verify, capsys):
    verify(json.loads(json.dumps(file), parse_int=float))
    assert capsys.readouterr().out.startswith("Deal verified: round 1")
