from functools import cache

from django.utils.translation import gettext_lazy as _

from games.bots.families import trains
from games.catalogue.entry import Entry, OptionWords, RulesPage
from games.catalogue.lessons.mexican_train import LESSON
from games.catalogue.positions import Position, dealt, played_out
from games.engine.variants.mexican_train import MexicanTrain

RULES = MexicanTrain()


@cache
def examples() -> dict[str, Position]:
    marked = dealt(RULES, ["12-5 5-5 7-5", "", "12-9", "12-3"]).after(
        "12-5@0 draw pass 12-9@2 12-3@mexican"
    )
    return {
        "marked": marked,
        "open_double": marked.after("5-5@0"),
        "covered": marked.after("5-5@0 7-5@0"),
        "went_out": played_out(RULES, seed=16),
    }


ENTRY = Entry(
    rules=RULES,
    strategy=trains.MEXICAN_TRAIN,
    name=_("Mexican Train"),
    summary=_("A train each for two to eight players. Lowest score wins."),
    emblem=("9-4", "12-12", "10-7"),
    rules_page=RulesPage(template="rules/mexican-train.html", examples=examples),
    lesson=LESSON,
    lengths={"quick": _("3 rounds"), "standard": _("Full journey")},
    option_words={
        "seats": OptionWords(_("Players")),
        "set": OptionWords(
            _("Set"), {"double-twelve": _("Double-twelve"), "double-nine": _("Double-nine")}
        ),
        "rounds": OptionWords(_("Rounds")),
        "opening": OptionWords(_("Opening"), {"tile": _("One tile"), "train": _("A run of tiles")}),
        "double_blank": OptionWords(
            _("0-0 left in a hand"), {0: _("Counts 0"), 50: _("Counts 50")}
        ),
    },
)
