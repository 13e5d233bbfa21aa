import codecs
import json
import os
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.bots import LEVELS
from games.engine import GAMES
from tests.support.playouts import RULE_CASES, random_record

MANAGE = Path(__file__).parents[2] / "manage.py"
OPENING = RULE_CASES["duel: the highest double opens, with any tile"]
RECORD, ANSWER = OPENING["record"], OPENING["expect"]
LINE = json.dumps(RECORD).encode()


@pytest.fixture
def run(tmp_path, capsys):
    """Gives the answers and the exit status. The database is barred, as in any unmarked test."""

    def run(content, *options):
        path, status = tmp_path / "records.jsonl", 0
        path.write_bytes(content)
        try:
            call_command("replay", *options, str(path))
        except SystemExit as stop:
            status = stop.code
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()], status

    return run


def lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


def test_every_rule_case_gets_its_answer(run):
    answers, status = run(lines(case["record"] for case in RULE_CASES.values()))
    assert ["error" if list(answer) == ["error"] else answer for answer in answers] == [
        case["expect"] for case in RULE_CASES.values()
    ]
    assert status == 1


def test_an_error_names_the_round_the_move_and_the_cause(run):
    answers, _ = run(lines([RULE_CASES["refused: drawing with a playable tile"]["record"]]))
    assert answers == [{"error": "round 1, move 1 (draw): a playable tile must be played"}]


@pytest.mark.parametrize(
    ("content", "count"),
    [
        pytest.param(LINE, 1, id="no final newline"),
        pytest.param((codecs.BOM_UTF8 + LINE + b"\r\n") * 2, 2, id="marked files joined"),
        pytest.param(b"\n \n" + LINE + b"\r\n\r\n\t" + LINE + b"\r" + LINE, 3, id="blank lines"),
        pytest.param(json.dumps(RECORD, indent=2).replace("\n", "\r\n").encode(), 1, id="indented"),
        pytest.param(json.dumps(RECORD, indent=0).encode(), 1, id="not indented"),
        pytest.param((json.dumps(RECORD, indent="\t") + "\n\n").encode() * 2, 2, id="two indented"),
        pytest.param(LINE.replace(b' "rounds"', b'\n\n "rounds"'), 1, id="wrapped"),
        pytest.param(lines([RECORD | {"note": '"{[ é'}, RECORD]), 2, id="brackets in text"),
        pytest.param((LINE + b" " * 9999 + b"\r\n") * 400, 400, id="many chunks"),
        pytest.param(json.dumps([RECORD] * 3).encode(), 3, id="array"),
        pytest.param(b"[%b]" % b",\n".join([LINE + b" " * 9999] * 60), 60, id="array in chunks"),
        pytest.param(json.dumps([RECORD] * 3, indent=2).encode(), 3, id="indented array"),
        pytest.param(json.dumps([RECORD] * 3, indent=0).encode(), 3, id="array not indented"),
        pytest.param(b"[\n  %b,\n\n  %b\n]\n%b" % (LINE, LINE, LINE), 3, id="array, one a line"),
        pytest.param(b"[%b,\n%b\n,%b]" % (LINE, LINE, LINE), 3, id="array joined by hand"),
    ],
)
def test_records_are_read_however_they_were_saved(run, content, count):
    assert run(content) == ([ANSWER] * count, 0)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        pytest.param(b"hello", "line 2, column 1: not JSON", id="text"),
        pytest.param(b"{", "line 2, column 2: not JSON", id="lone brace"),
        pytest.param(LINE[:60], "not JSON", id="cut short"),
        pytest.param(b'{\n "format": 1\n "game": "duel"\n}', "line 4, column 2", id="indented"),
        pytest.param(b'{"format": 1, "rounds": [', "line 2, column 26", id="cut where one fits"),
        pytest.param(json.dumps(RECORD, indent=2).encode()[:-9], "not JSON", id="indented, cut"),
        pytest.param(json.dumps(RECORD, indent=0).encode()[:-9], "not JSON", id="flat, cut"),
        pytest.param(LINE + b",", "not JSON: Extra data", id="comma after"),
        pytest.param(b'{"game": "\xe9"}', "line 2: the text is not UTF-8", id="Latin-1"),
        pytest.param(b"[" * 100_000 + b"]" * 100_000, "nested too deeply", id="deep"),
        pytest.param(b'{"format": ' + b"9" * 5000 + b"}", "too many digits", id="huge number"),
        pytest.param(b'{"format": 1e999}', "unknown format inf", id="infinity"),
        pytest.param(b"{}", 'the record has no "format"', id="no format"),
        pytest.param(b'{"format": 1}', 'the record has no "game"', id="no game"),
        pytest.param(b'{"format": "1"}', "no quotes around it", id="number as text"),
        pytest.param(b'{"format": 1.5}', "unknown format 1.5", id="fraction"),
        pytest.param(b'{"format": 1, "game": "duel"}', "is missing", id="no rounds"),
        pytest.param(b"[" + LINE, "not JSON", id="array cut short"),
        pytest.param(b"[]", "must be a JSON object", id="list"),
        pytest.param(lines([RECORD | {"game": "x" * 9999}]), "must be one of", id="long value"),
        pytest.param(lines([RECORD | {"game": "\ud800"}]), "unknown game", id="surrogate"),
    ],
)
def test_a_bad_record_gets_one_clear_error_and_the_run_goes_on(run, bad, message):
    (before, refusal, after), status = run(b"\n".join((LINE, bad, LINE)))
    assert (before, after, status) == (ANSWER, ANSWER, 1)
    assert message in refusal["error"]
    assert len(refusal["error"]) < 500


def test_a_bad_record_in_an_array_keeps_its_place(run):
    answers, status = run(json.dumps([RECORD, 7, RECORD]).encode())
    assert (answers, status) == ([ANSWER, {"error": "a record must be a JSON object"}, ANSWER], 1)


def urgent(record, moves):
    return record | {"rounds": [record["rounds"][0] | {"moves": moves}]}


@pytest.mark.parametrize("typed", [str.upper, " {}\t".format, lambda m: m.replace("@", " @ ")])
def test_moves_are_read_as_people_type_them(run, typed):
    case = RULE_CASES["duel: going out"]
    moves = [typed(move) for move in case["record"]["rounds"][0]["moves"]]
    drawing = RULE_CASES["duel: a drawn tile that fits must be played"]
    draws = [typed(move) for move in drawing["record"]["rounds"][0]["moves"]]
    records = [urgent(case["record"], moves), urgent(drawing["record"], draws)]
    assert run(lines(records)) == ([case["expect"], drawing["expect"]], 0)


def test_words_numbers_and_keys_are_read_as_people_and_programs_write_them(run):
    rules = GAMES["partners"].with_options({"style": "cuban", "target": 30})
    clean = random_record(rules, seed=1).to_json()
    clean |= {"rounds": [clean["rounds"][0] | {"moves": clean["rounds"][0]["moves"][:3]}]}
    typed = {
        "format": 2.0,
        "game": "PARTNERS",
        "length": " quick ",
        "Options": {"Style": "Cuban ", "target": 30.0},
        "rounds": [{key.title(): value for key, value in clean["rounds"][0].items()}],
        "Rounds": "an unknown key, beside the real one",
    }
    for more_clean, more_typed in (({}, {}), ({"forfeit": 1}, {"Forfeit": 1.0})):
        (expected, answer), status = run(lines([clean | more_clean, typed | more_typed]))
        assert (answer, status) == (expected, 0)


@pytest.mark.parametrize("content", [b"", codecs.BOM_UTF8 + b"\r\n \n"])
def test_an_empty_file_is_named(run, content):
    with pytest.raises(CommandError, match=r"records\.jsonl holds no records"):
        run(content)


def test_a_long_record_is_replayed_in_little_memory(run):
    content = lines([urgent(RECORD, ["timeout"] * 3000)])
    tracemalloc.start()
    try:
        _, status = run(content)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert status == 0
    assert peak < 10e6


def test_too_many_moves_are_refused_and_the_run_goes_on(run):
    answers, _ = run(lines([urgent(RECORD, ["pass"] * 20_001), RECORD]))
    assert answers == [{"error": "the record has 20,001 moves, and the limit is 20,000"}, ANSWER]


@pytest.mark.parametrize("ending", [b"", b"\n"], ids=["one line", "many lines"])
def test_reading_stops_at_a_value_over_the_size_limit(run, ending):
    (before, refusal), status = run(LINE + b"\n[" + (b" " * 2**20 + ending) * 10 + b"]\n" + LINE)
    assert (before, status) == (ANSWER, 1)
    assert "over the limit of 8 MiB" in refusal["error"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_wide_text_is_refused_once(run, encoding, newline):
    text = f"\ufeff{LINE.decode()}{newline}{json.dumps(RECORD, indent=2)}{newline}"
    (refusal,), status = run(text.encode(encoding))
    assert "save it as UTF-8" in refusal["error"]
    assert status == 1


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    for path in (tmp_path / "missing.jsonl", tmp_path):
        with pytest.raises(CommandError, match=f"can't read .*{path.name}: "):
            call_command("replay", str(path))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_a_seeded_suggestion_is_legal_and_the_same_on_any_line(run, level):
    records = [case["record"] for case in RULE_CASES.values() if case["expect"] != "error"]
    answers, status = run(lines(records + records[::-1]), "--suggest", level, "--seed", "0")
    assert (answers, status) == (answers[::-1], 0)
    assert all(answer["suggestion"] in (answer["legal"] or [None]) for answer in answers)


def test_a_program_can_converse_and_hang_up(tmp_path):
    environment = os.environ | {"DOMINOES_HOME": str(tmp_path)}
    for name in ("PYTHONUNBUFFERED", "DJANGO_SETTINGS_MODULE"):
        environment.pop(name, None)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, MANAGE, "replay", "-"]
    with subprocess.Popen(command, bufsize=0, env=environment, **pipes) as referee:

        def ask(text):
            referee.stdin.write(text + b"\n")
            return json.loads(referee.stdout.readline())

        assert ask(LINE) == ANSWER
        assert "not JSON" in ask(b'{"format": 1,')["error"]
        assert ask(json.dumps(RECORD, indent=2).encode()) == ANSWER
        referee.stdout.close()
        referee.stdin.write(LINE + b"\n")
        assert referee.stderr.read() == b""
    assert referee.returncode == 1
    assert not list(tmp_path.glob("*.sqlite3"))


def test_the_manual_shows_a_true_example(run):
    manual = (MANAGE.parent / "docs/reference/formats.md").read_text()
    record, answer, *_ = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    assert run(record.encode()) == ([json.loads(answer)], 0)
