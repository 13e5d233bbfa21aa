from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.catalogue.entry import Entry, OptionWords, RulesPage
from games.catalogue.line_options import LINE_OPTIONS
from games.engine.variants.block import Block

RULES = Block()

STYLE = OptionWords(
    _("Style"),
    values={"classic": _("Classic"), "cut-throat": _("Cut-throat")},
    notes={
        "classic": _("Win a round to score the pips in the other hands."),
        "cut-throat": _(
            "As in Jamaica: all the tiles are dealt. Win six rounds while someone has won none."
        ),
    },
)

ENTRY = Entry(
    rules=RULES,
    name=pgettext_lazy("the game", "Block"),
    summary=_("Nobody draws: play a tile, or knock."),
    emblem=("6-1", "4-4", "4-3"),
    rules_page=RulesPage(
        paragraphs=[_("Match a tile to either end of the line, or pass if you can’t.")]
    ),
    lengths={"quick": _("50 points"), "standard": _("100 points")},
    option_words={
        **LINE_OPTIONS,
        "style": STYLE,
        "scoring": OptionWords(
            _("A round scores"),
            {
                "opponents": _("The opponents’ pips"),
                "rounds": _("1 for its winner"),
                "six-love": _("1, as in six-love"),
            },
        ),
    },
)
