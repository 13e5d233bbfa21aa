"""What a puzzle says. Every claim comes from the solved position."""

from datetime import date

from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Ending, Move, State
from games.models import Attempt, Shelf
from games.puzzles.solver import DUEL, Solver, best_line


def name_of(attempt: Attempt) -> str:
    names = {
        Shelf.DAILY: _("Daily puzzle, %(date)s"),
        Shelf.EASY: _("Easy puzzle %(number)s"),
        Shelf.MEDIUM: _("Medium puzzle %(number)s"),
        Shelf.HARD: _("Hard puzzle %(number)s"),
    }
    day = date_format(date.fromordinal(attempt.number), "MONTH_DAY_FORMAT")
    return names[Shelf(attempt.shelf)] % {"date": day, "number": attempt.number}


def why_it_wins(solver: Solver, state: State, move: Move) -> str:
    seat, line = state.turn, best_line(solver, DUEL.apply(state, move))
    assert seat is not None
    if len(line) == 1:
        return _ends_at_once(line[0], seat)
    return f"{_replies(line[0])} {_ending(line[-1], seat)}"


def _ends_at_once(end: State, seat: int) -> str:
    if end.results[-1].ending is Ending.WENT_OUT:
        return _("It is your last tile.")
    return _("That blocks the game, and your hand is lighter: %(ours)s to %(theirs)s.") % _pips(
        end, seat
    )


def _replies(state: State) -> str:
    tiles = {move.tile for move in DUEL.legal_moves(state) if move.tile}
    if not tiles:
        return _("The computer has no tile for the ends that are left, so it must pass.")
    if len(tiles) == 1:
        return _("The computer can then play only its %(tile)s.") % {"tile": tiles.pop()}
    return ngettext(
        "The computer then has %d tile that fits, and it does not save the game.",
        "The computer then has %d tiles that fit, and none saves the game.",
        len(tiles),
    ) % len(tiles)


def _ending(end: State, seat: int) -> str:
    if end.results[-1].ending is Ending.WENT_OUT:
        return _("Against its best defence you can go out first.")
    text = _("Against its best defence you can win a block, by %(ours)s to %(theirs)s.")
    return text % _pips(end, seat)


def _pips(end: State, seat: int) -> dict[str, int]:
    pips = end.results[-1].pips
    return {"ours": pips[seat], "theirs": pips[1 - seat]}


def describe_result(attempt: Attempt) -> str:
    wrong = len(attempt.wrong_moves)
    tries = ngettext("Solved after %d wrong move.", "Solved after %d wrong moves.", wrong) % wrong
    if not wrong:
        tries = _("Solved at the first try.")
    helps = {
        Attempt.Help.NONE: _("No help."),
        Attempt.Help.COUNT: _("Helped with the count."),
        Attempt.Help.MOVE: _("Shown a move."),
    }
    return f"{tries} {helps[Attempt.Help(attempt.help)]}"


def describe_streak(days: int) -> str:
    return ngettext("Streak: %d day.", "Streak: %d days.", days) % days


def to_share(attempt: Attempt, streak: int, link: str) -> str:
    """It names no tile, and not even the number of moves."""
    marks = "🟥" * len(attempt.wrong_moves) + "💡" * attempt.help + "🟩"
    lines = [f"{settings.SITE_NAME} · {name_of(attempt)}", f"{marks} {describe_result(attempt)}"]
    return "\n".join([*lines, *([describe_streak(streak)] if streak else []), link])
