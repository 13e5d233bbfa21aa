from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import Entry, OptionWords, RulesPage
from games.engine import Option
from games.engine.line_rules import TwoHanded


class Block(TwoHanded):
    key = "block"
    rated = False
    has_drawing = False
    offered = (Option("hand", (7, 5)),)

    def defaults(self, length):
        return {"hand": 7}

    @property
    def hand_size(self):
        return self.all_options("")["hand"]


ENTRY = Entry(
    rules=Block(),
    name=_("Block"),
    summary=_("One round, and nobody draws."),
    emblem=("6-1", "4-4"),
    rules_page=RulesPage(
        paragraphs=[
            _("Match a tile to either end of the line, or pass if you can’t."),
            _("Lay your last tile to win. If nobody can play, the lighter hand wins."),
        ]
    ),
    option_words={"hand": OptionWords(_("Tiles each"), {7: _("Seven"), 5: _("Five")})},
)
