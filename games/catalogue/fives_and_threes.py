from functools import cache

from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import Entry, RulesPage
from games.catalogue.line_options import LINE_OPTIONS
from games.catalogue.teaching import Lesson, Position, Step, dealt
from games.engine import Options
from games.engine.variants.fives_and_threes import FivesAndThrees

RULES = FivesAndThrees()


@cache
def examples() -> dict[str, Position]:
    lone = dealt(RULES.with_options(LESSON.options), LESSON.hands).after("6-3")
    fives = lone.after("4-3@right")
    both = fives.after("6-2@left 5-2@left 4-0@right 5-0@right 5-5@right")
    overshot = both.after("pass 5-3@left 3-1@left 1-1@left")
    return {
        "lone": lone,
        "fives": fives,
        "both": both,
        "overshot": overshot,
        "went_out": overshot.after("2-1@left 4-2@left"),
    }


LESSON = Lesson(
    hands=("1-1 6-3 6-2 5-3 4-0 5-5 4-2", "5-2 2-0 5-0 2-1 3-1 6-1 4-3"),
    options=Options({"target": 15}),
    steps=(
        Step(
            _(
                "Make the two ends add up to threes or fives, and score 1 for each. The 6-3 "
                "makes 9, which is three threes: tap it."
            ),
            "6-3 4-3@right",
        ),
        Step(
            _(
                "The computer made 10: two fives. Each circle shows the number that its end "
                "needs. Play the 6-2, for 2 + 4 = 6."
            ),
            "6-2@left 5-2@left",
        ),
        Step(
            _("Two threes gave you 2. Now play the 4-0, for 5 + 0 = 5: one five."),
            "4-0@right 5-0@right",
        ),
        Step(
            _(
                "A double counts both its halves. Play the 5-5, for 5 + 10 = 15: five threes and "
                "three fives, 8 points in all."
            ),
            "5-5@right pass",
        ),
        Step(
            _(
                "Nobody draws, so the computer passed. Only your 5-3 fits, and whoever can play "
                "must."
            ),
            "5-3@left 3-1@left",
        ),
        Step(
            _(
                "This lesson is to exactly 15, and you have 14. The 1-1 is worth 4, which is too "
                "many and won’t count. Play it anyway."
            ),
            "1-1@left 2-1@left",
        ),
        Step(
            _("Going out scores 1, which is just what you need. Play your last tile."), "4-2@left"
        ),
    ),
    closing=_("That is Fives and Threes. A real match takes several rounds, to exactly 61 or 121."),
)

ENTRY = Entry(
    rules=RULES,
    name=_("Fives and Threes"),
    summary=_("The pub game: peg your way to exactly the target."),
    emblem=("6-3", "6-6", "5-5"),
    rules_page=RulesPage(template="rules/fives-and-threes.html", examples=examples),
    lesson=LESSON,
    lengths={"quick": _("61 points"), "standard": _("121 points")},
    option_words=LINE_OPTIONS,
)
