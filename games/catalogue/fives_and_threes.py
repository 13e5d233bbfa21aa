from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import Entry, RulesPage
from games.catalogue.line_options import LINE_OPTIONS
from games.engine.variants.fives_and_threes import FivesAndThrees

RULES = FivesAndThrees()

ENTRY = Entry(
    rules=RULES,
    name=_("Fives and Threes"),
    summary=_("The pub game: peg your way to exactly the target."),
    emblem=("6-3", "6-6", "5-5"),
    rules_page=RulesPage(
        paragraphs=[_("Score when the two ends add up to a multiple of three or of five.")]
    ),
    lengths={"quick": _("61 points"), "standard": _("121 points")},
    option_words=LINE_OPTIONS,
)
