"""Player programs, as real processes in the arena."""

import json
import re
import signal
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest
from django.core.management import CommandError, call_command

from games.bots.programs import MOST_RELAYED_BYTES, Program, ProgramError
from games.engine import GAMES, positions, rules_of, view_for
from games.engine.from_wire import view_on_turn
from games.frames.snapshots import staged_snapshot
from tests.support.player_programs import FIRST_LEGAL, MANUAL, MANUALS_BOT, answering, program
from tests.support.playouts import random_record, random_rules
from tests.support.programs import ROOT, wait_until
from tests.support.site import site_environment

PATIENT = "--seconds=60"


def arena(capsys, *arguments):
    call_command("arena", *arguments)
    return capsys.readouterr()


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_manuals_bot_beats_the_baseline_as_the_manual_says(capsys):
    out, err = arena(
        capsys, program(MANUALS_BOT), "baseline", "--game=duel", "--matches=200", PATIENT
    )
    figures = re.search(r"200 matches: .*interval ([\d.]+)% to .*?\)", out)
    assert (float(figures[1]) > 50, err) == (True, "")
    assert figures[0] in MANUAL


def test_it_plays_every_game(capsys):
    out, err = arena(capsys, program(MANUALS_BOT), "easy", "--matches=8", PATIENT)
    assert (out.count(" v easy, 8 matches: "), "forfeited" in out, err) == (len(GAMES), False, "")


def test_each_process_is_told_of_one_seats_turns_in_one_match(capsys, tmp_path):
    spy = answering(
        f"log = open(f'{tmp_path}/{{os.getpid()}}', 'a', buffering=1)",
        "print(json.dumps([os.getenv('DOMINOES_TOKEN'), state]), file=log)",
        FIRST_LEGAL,
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOMINOES_TOKEN", "dom_secret")
        arena(capsys, spy, spy, "--game=partners", "--option=target=1", "--matches=8", PATIENT)
    logs = [list(map(json.loads, log.read_text().splitlines())) for log in tmp_path.iterdir()]
    assert len(logs) == 8 * 4
    for log in logs:
        assert len({state["seat"] for _, state in log}) == 1
        for token, state in log:
            assert (token, state["type"], state["turn"]) == (None, "state", state["seat"])
            seen = {*state["hand"], *(laid["tile"] for laid in state["table"]["laid"])}
            assert set(re.findall(r"\b\d-\d\b", json.dumps(state))) <= seen


@pytest.mark.parametrize(
    ("player", "why"),
    [
        (program("raise SystemExit(3)"), "ended with status 3"),
        (program("import os, time; os.close(1); time.sleep(99)"), "closed its output"),
        (program("while True: print('pass')"), "flooded|legal moves were"),
        (program("while True: print(end='x')"), "flooded its output with over 200 bytes"),
        (answering("print('9-9@left')"), r"answered '9-9@left', but the legal moves were \['"),
        (answering("print('timeout')"), "answered 'timeout'"),
        (answering("sys.stdout.buffer.write(bytes([255, 27, 10]))"), r"answered '�\\x1b'"),
    ],
    ids=["crash", "mute", "lines", "endless line", "illegal", "timeout", "bytes"],
)
def test_a_fault_is_explained(player, why):
    with pytest.raises(ProgramError, match=why):
        Program(player, 60).move({"legal": ["6-6"]})


def test_a_second_answer_is_a_flood_however_late_it_is_read():
    player = Program(answering("print('pass\\npass')"), 60)
    with pytest.raises(ProgramError, match="more than one line for a state"):
        list(map(player.move, [{"legal": ["pass"]}] * 10_000))


def test_a_fault_loses_that_match_whichever_side_makes_it(capsys):
    broken, duels = program("1 / 0"), ["--game=duel", "--matches=12", PATIENT]
    out, err = arena(capsys, broken, "medium", *duels)
    assert "12 matches: 0.0%" in out
    assert "12 forfeited by exec:" in out
    assert re.findall(r"lost match (\d+), as it ended with status 1", err)[-2:] == ["9", "10"]
    assert "ZeroDivisionError" in err
    assert "12 matches: 100.0%" in arena(capsys, "medium", broken, *duels).out


def test_one_that_hangs_without_reading_is_stopped_with_its_children(tmp_path):
    note = tmp_path / "pid"
    parent = Program(f"exec:sh -c 'sleep 999 & echo $! > {note}; echo pass; wait'", 60)
    parent.move({"legal": ["pass"]})
    child, parent._seconds = int(note.read_text()), 0.1
    with pytest.raises(ProgramError, match=r"no answer within 0\.1 s"):
        parent.move({"legal": ["pass"], "more than a pipe holds": "x" * 200_000})
    wait_until(lambda: has_ended(child), "the child to end")


def test_one_that_crashes_leaves_no_child_behind(tmp_path):
    note = tmp_path / "pid"
    parent = Program(f"exec:sh -c 'sleep 999 & echo $! > {note}; echo pass; exit 2'", 60)
    parent.move({"legal": ["pass"]})
    wait_until(lambda: has_ended(parent._process.pid), "the crash")
    parent._seconds = 0.1
    with pytest.raises(ProgramError, match="ended with status 2"):
        parent.move({"legal": ["pass"]})
    wait_until(lambda: has_ended(int(note.read_text())), "the child to end")


def test_a_command_that_is_told_to_stop_leaves_no_program_behind(tmp_path):
    note = tmp_path / "pid"
    stuck = f"exec:sh -c 'read state; echo $$ > {note}; exec sleep 999'"
    command = [sys.executable, ROOT / "manage.py", "arena", stuck, "easy", "--game=duel", PATIENT]
    with subprocess.Popen(command, env=site_environment(DOMINOES_HOME=tmp_path)) as running:
        try:
            wait_until(lambda: note.exists() and note.read_text(), "the program to start")
        finally:
            running.terminate()
    assert running.returncode == -signal.SIGTERM
    wait_until(lambda: has_ended(int(note.read_text())), "the program to end")


def test_an_answer_may_be_typed_loosely_and_chatter_is_cut_short(capsys):
    chatty = answering(
        "print('thinking\\n' * 50_000, file=sys.stderr)",
        "sys.stdout.buffer.write(b'\\xef\\xbb\\xbf 4-6@LEFT \\r\\n')",
    )
    player = Program(chatty, 60)
    assert str(player.move({"legal": ["6-4@left"]})) == "6-4@left"
    player.close(patience=60)
    assert 0 < len(capsys.readouterr().err) < MOST_RELAYED_BYTES + 100


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["exec:"], "put a command after exec:"),
        (["exec:bot.py"], "name its interpreter too"),
        (["exec:sh 'oops"], "No closing quotation"),
        (["hard"], "choose from baseline, easy, medium, expert or exec:COMMAND"),
        (["easy", "--seconds=nan"], "must be over 0"),
    ],
)
def test_a_bad_player_is_refused_before_any_match(arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("arena", "easy", *arguments)


@pytest.mark.parametrize("game", GAMES)
def test_a_level_that_plays_online_knows_what_it_would_on_the_site(game):
    for seed in range(6):
        record = random_record(random_rules(game, seed), seed, timeout_rate=0.1)
        for state in positions(record):
            if state.turn is not None:
                told = json.loads(json.dumps(staged_snapshot(state, state.turn, "easy")))
                rebuilt, view = view_on_turn(told), view_for(state, state.turn)
                assert replace(rebuilt, options=view.options) == view
                assert rules_of(rebuilt).all_options(view.length) == told["options"]
