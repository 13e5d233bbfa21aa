"""The standings as CSV."""

import csv
from io import StringIO

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from lobby.tournaments.crosstable import Crosstable


def standings(crosstable: Crosstable) -> str:
    names = [_("Player"), _("Partner")][: crosstable.tournament.side_size]
    rounds = range(1, len(crosstable.rounds) + 1)
    earned = {
        (one.side_id, one.round): f"{one.points:g}"
        for meeting in crosstable.meetings
        for one in meeting.appearances
        if one.points is not None
    }
    file = StringIO()
    # Without this mark, Excel reads UTF-8 as something else.
    file.write("\ufeff")
    writer = csv.writer(file)
    totals = [_("Points"), _("Opponents’ points"), _("Score difference")]
    by_round = [
        pgettext("of a tournament", "Round %(number)d") % {"number": number} for number in rounds
    ]
    writer.writerow([_("Rank"), *names, *totals, *by_round, _("Note")])
    for side, standing in crosstable.rows:
        writer.writerow(
            [
                standing.rank,
                *(_as_text(player.display_name) for player in side.players),
                f"{standing.points:g}",
                f"{standing.opponents_points:g}",
                standing.difference,
                *(earned.get((side.pk, number), "") for number in rounds),
                side.get_out_display(),
            ]
        )
    return file.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet takes a cell that begins otherwise than with a letter for a sum or a number.

    Where it splits cells at semicolons, it does so with what follows one too.
    """
    return ";".join(part if part[:1].isalpha() else f"'{part}" for part in name.split(";"))
