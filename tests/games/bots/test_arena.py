import re

import pytest
from django.core.management import CommandError, call_command

from games.bots.arena import Contest, Tally
from games.engine import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_mirrored_deals_leave_equal_players_exactly_even(game):
    contest = Contest(GAMES[game], "baseline", "baseline", seed=3)
    for number in range(3):
        contest.play_set(number)
    assert contest.tally.results == pytest.approx([1 / len(GAMES[game].sides)] * 3)


@pytest.mark.parametrize(
    ("results", "interval"),
    [([1] * 4, (0.398, 1)), ([0] * 100, (0, 0.036)), ([0.5] * 4, (0.199, 0.801))],
)
def test_sets_that_all_end_alike_still_leave_doubt(results, interval):
    assert Tally(results).interval == pytest.approx(interval, abs=1e-3)


def test_a_tally_gives_its_interval_and_p95():
    tally = Tally([0.0, 1.0] * 50, [ms / 1000 for ms in range(101)])
    assert tally.interval == pytest.approx((0.4015, 0.5985), abs=1e-4)
    assert tally.p95_ms == pytest.approx(95)


def test_the_command_prints_a_line_a_game_and_no_progress_to_a_pipe(capsys):
    call_command("arena", "medium", "easy", "--game=duel", "--game=draw", "--matches=8")
    out, err = capsys.readouterr()
    figures = r"[\d.]+% \(95% interval [\d.]+% to [\d.]+%\), p95 [\d.]+ ms of CPU a choice"
    assert re.findall(rf"(\w+): medium v easy, 8 matches: {figures}\n", out) == ["duel", "draw"]
    assert err == ""


def test_options_are_played_and_named(capsys, monkeypatch):
    played, play_set = set(), Contest.play_set

    def noted(contest, number):
        played.add(contest.rules)
        play_set(contest, number)

    monkeypatch.setattr(Contest, "play_set", noted)
    options = ["--option=Style = Cuban", "--option=target=20.0", "--option=prizes=True"]
    call_command("arena", "easy", "baseline", "--game=partners", "--matches=8", *options)
    chosen = {"style": "cuban", "target": 20, "prizes": True}
    assert played == {GAMES["partners"].with_options(chosen)}
    assert capsys.readouterr().out.startswith("partners style=cuban target=20 prizes=true: easy v")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--game=partners --option=style", "invalid option value: 'style'"),
        ("--game=partners --option=style=texan", "style must be one of classic"),
        ("--game=partners --game=duel --option=hand=6", "duel has no option 'hand'"),
    ],
)
def test_a_bad_option_is_refused_before_any_match(arguments, message, capsys):
    with pytest.raises(CommandError, match=message):
        call_command("arena", "medium", "easy", *arguments.split())
    assert capsys.readouterr().out == ""


def test_a_terminal_is_shown_progress(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    call_command("arena", "medium", "easy", "--game=duel", "--matches=8")
    assert "0/8" in capsys.readouterr().err


@pytest.mark.parametrize("matches", [1, 10**400], ids=["few", "many"])
def test_too_few_matches_for_an_interval_or_too_many_to_play_are_refused(matches):
    with pytest.raises(CommandError, match="at least 8, and at most 1,000,000,000"):
        call_command("arena", "medium", "easy", f"--matches={matches}")
