"""The standings as CSV, in the form that a spreadsheet in the reader's language expects."""

import csv
import re
from io import StringIO

from django.template.defaultfilters import floatformat
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from lobby.tournaments.crosstable import Crosstable
from lobby.tournaments.models import Season, names_of
from lobby.tournaments.swiss.standings import Standing
from lobby.tournaments.totals import Total


def standings(crosstable: Crosstable) -> str:
    tournament = crosstable.tournament
    names = [_("Player"), _("Partner")][: tournament.side_size]
    rounds = range(1, len(crosstable.rounds) + 1)
    earned = {
        (one.side_id, one.round): floatformat(one.points)
        for meeting in crosstable.meetings
        for one in meeting.appearances
        if one.points is not None
    }
    by_round = [
        pgettext("of a tournament", "Round %(number)d") % {"number": number} for number in rounds
    ]
    rows = [[*_headings(names), *by_round, _("Note")]]
    for side, standing in crosstable.rows:
        first, *partners = side.players
        players = [first.display_name, names_of(partners)][: tournament.side_size]
        note = (
            tournament.get_status_display() if tournament.is_cancelled else side.get_out_display()
        )
        by_round = [earned.get((side.pk, number), "") for number in rounds]
        rows.append([*_cells(standing, players), *by_round, note])
    return _written(rows)


def season(found: Season, lines: list[Total]) -> str:
    counted = [one for one in found.in_order if one.round and not one.is_cancelled]
    headings = [_("Tournament %(number)s") % {"number": one.number} for one in counted]
    rows = [[*_headings([_("Player")]), *headings]]
    for line in lines:
        each = [floatformat(line.points.get(one.pk)) for one in counted]
        rows.append([*_cells(line.standing, [line.name]), *each])
    return _written(rows)


def _headings(names: list[str]) -> list[str]:
    return [_("Rank"), *names, _("Points"), _("Opponents’ points"), _("Score difference")]


def _cells(standing: Standing, names: list[str]) -> list[str]:
    points = map(floatformat, (standing.points, standing.opponents_points))
    return [str(standing.rank or ""), *map(_as_text, names), *points, str(standing.difference)]


def _written(rows: list[list[str]]) -> str:
    file = StringIO()
    # Without this mark, Excel reads UTF-8 as something else.
    file.write("\ufeff")
    csv.writer(file, delimiter=_delimiter()).writerows(rows)
    return file.getvalue()


def _delimiter() -> str:
    return ";" if get_format("DECIMAL_SEPARATOR") == "," else ","


def _as_text(name: str) -> str:
    """A spreadsheet takes a cell that begins otherwise than with a letter for a sum or a number.

    One that splits cells at the other delimiter does so with what follows that too.
    """
    if _delimiter() == ";":
        name = re.sub(r',(?=[\s"]*[-+=@])', ",'", name)
    return ";".join(part if part[:1].isalpha() else f"'{part}" for part in name.split(";"))
