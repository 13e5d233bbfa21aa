from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import Entry, RulesPage
from games.catalogue.line_options import LINE_OPTIONS
from games.engine.line_rules import TwoToFour


class Bergen(TwoToFour):
    key = "bergen"
    rated = False
    targets = {"quick": 10, "standard": 15}

    def points_for(self, board):
        return 2 if board.ends["left"] == board.ends["right"] else 0

    def award(self, pips, winner):
        return 2


ENTRY = Entry(
    rules=Bergen(),
    name=_("Bergen"),
    summary=_("Score when both ends show the same number."),
    emblem=("4-1", "4-4"),
    rules_page=RulesPage(
        paragraphs=[
            _("Match a tile to either end of the line, or draw if you can’t."),
            _("Making both ends alike scores 2, and so does winning a round."),
        ]
    ),
    lengths={"quick": _("10 points"), "standard": _("15 points")},
    option_words=LINE_OPTIONS,
)
