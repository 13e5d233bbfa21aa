"""The standings as CSV, in the form that a spreadsheet in the reader's language expects."""

import csv
import re
from io import StringIO

from django.template.defaultfilters import floatformat
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from lobby.tournaments.crosstable import Crosstable
from lobby.tournaments.models import names_of


def standings(crosstable: Crosstable) -> str:
    tournament = crosstable.tournament
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    names = [_("Player"), _("Partner")][: tournament.side_size]
    rounds = range(1, len(crosstable.rounds) + 1)
    earned = {
        (one.side_id, one.round): floatformat(one.points)
        for meeting in crosstable.meetings
        for one in meeting.appearances
        if one.points is not None
    }
    file = StringIO()
    # Without this mark, Excel reads UTF-8 as something else.
    file.write("\ufeff")
    writer = csv.writer(file, delimiter=delimiter)
    totals = [_("Points"), _("Opponents’ points"), _("Score difference")]
    by_round = [
        pgettext("of a tournament", "Round %(number)d") % {"number": number} for number in rounds
    ]
    writer.writerow([_("Rank"), *names, *totals, *by_round, _("Note")])
    for side, standing in crosstable.rows:
        first, *partners = side.players
        players = [first.display_name, names_of(partners)][: tournament.side_size]
        writer.writerow(
            [
                standing.rank,
                *(_as_text(name, delimiter) for name in players),
                floatformat(standing.points),
                floatformat(standing.opponents_points),
                standing.difference,
                *(earned.get((side.pk, number), "") for number in rounds),
                tournament.get_status_display()
                if tournament.is_cancelled
                else side.get_out_display(),
            ]
        )
    return file.getvalue()


def _as_text(name: str, delimiter: str) -> str:
    """A spreadsheet takes a cell that begins otherwise than with a letter for a sum or a number.

    One that splits cells at the other delimiter does so with what follows that too.
    """
    if delimiter == ";":
        name = re.sub(r',(?=[\s"]*[-+=@])', ",'", name)
    return ";".join(part if part[:1].isalpha() else f"'{part}" for part in name.split(";"))
