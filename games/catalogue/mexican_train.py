from functools import cache

from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import Entry, OptionWords, RulesPage
from games.catalogue.teaching import Lesson, Position, Step, dealt, played_out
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


LESSON = Lesson(
    hands=(
        "12-8 7-3 7-2 12-5 12-6 12-11 10-2 6-6 10-7 12-1 12-7 7-7 10-10 1-0 3-3",
        "6-1 12-3 9-4 4-0 4-1 11-6 10-6 4-2 12-10 5-3 3-1 12-4 10-3 5-2 11-5",
        "6-2 9-7 8-4 1-1 11-8 3-2 8-7 8-6 7-0 7-6 10-9 11-2 11-10 11-11 11-7",
        "5-0 9-6 8-5 6-0 2-0 6-4 0-0 4-4 12-2 2-1 10-0 12-9 10-8 10-5 8-2",
    ),
    pile="9-0 6-3 10-1 11-3 4-3 9-8 10-4 9-2",
    steps=(
        Step(
            _(
                "Each row is a train, and its circle shows the number that it needs. Tap your "
                "12-7, then the circle on your train."
            ),
            "12-7@0 12-3@1 draw pass 12-9@3",
        ),
        Step(
            _("The Mexican Train is open to everyone. Start it with your 12-5."),
            "12-5@mexican 3-1@1 draw pass 9-6@3",
        ),
        Step(
            _(
                "Whoever can’t play gets a marker, which opens their train to all. Play your "
                "12-8 on %(owner)s’s train."
            ),
            "12-8@2 6-1@1 11-8@2 6-4@3",
        ),
        Step(_("Now play your double, the 7-7, on your own train."), "7-7@0"),
        Step(
            _("A double must be covered, so it is still your turn. Cover it with the 7-2."),
            "7-2@0 11-6@1 11-10@2 4-4@3 draw pass",
        ),
        Step(
            _(
                "Nobody may play anywhere else until the 4-4 is covered. You have no 4, so "
                "press Draw."
            ),
            "draw",
        ),
        Step(
            _(
                "You draw only one tile, and it has no 4 either. Press Pass, and your train "
                "gets a marker."
            ),
            "pass 4-0@3 10-9@2 5-0@3",
        ),
        Step(
            _("Playing on your own train takes its marker off. Play the 10-2."),
            "10-2@0 11-5@1 9-0@2 10-5@3 10-10@0 10-7@0 5-2@mexican 6-2@mexican 10-1@3 7-3@0 "
            "10-6@mexican 7-0@2 2-1@3 3-3@0 11-3@0 5-3@1 8-7@2 10-0@mexican 1-0@mexican 10-3@1 "
            "1-1@mexican draw pass draw pass 12-1@mexican 12-10@mexican 3-2@3 8-5@2 12-11@0 "
            "draw 10-4@1 6-3@3 6-0@3 12-6@0 12-4@1 draw pass 10-8@mexican",
        ),
        Step(
            _("It is some turns later, and you have one tile left. Play it to end the round."),
            "6-6@0",
        ),
    ),
    closing=_("That is one round of Mexican Train. The lowest total after the last round wins."),
)

ENTRY = Entry(
    rules=RULES,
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
