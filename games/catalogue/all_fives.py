from functools import cache

from django.utils.translation import gettext_lazy as _

from games.catalogue import draw, duel
from games.catalogue.entry import Entry, RulesPage
from games.catalogue.line_options import LINE_OPTIONS
from games.catalogue.teaching import Lesson, Position, Step, dealt, played_out
from games.engine.variants.draw import AllFives

RULES = AllFives()


@cache
def examples() -> dict[str, Position]:
    lone = dealt(RULES, ["4-1 6-1 6-3 3-3", "4-4 4-2 5-4 2-2"]).after("4-1")
    spinner = lone.after("4-4@left")
    arm = spinner.after("6-1@right 4-2@left 6-3@right 5-4@up")
    return {
        "choice": duel.examples()["choice"],
        "lone": lone,
        "spinner": spinner,
        "arm": arm,
        "doubles": arm.after("3-3@right 2-2@left"),
        "went_out": played_out(RULES, seed=30),
        "pairs": played_out(RULES.with_options({"seats": 4, "pairs": True}), seed=6),
    }


LESSON = Lesson(
    hands=("4-3 3-1 1-0 4-2 3-2 1-1 4-4", "2-1 6-6 6-3 5-0 6-2 5-4 2-2"),
    steps=(
        Step(
            _(
                "You score whenever the open ends add up to 5, 10, 15 and so on. Tap the 3-2 to "
                "score 5."
            ),
            "3-2 6-3@left",
        ),
        Step(
            _(
                "Each circle shows the number that its end needs. Tap the 4-2, and the ends "
                "will be 6 + 4 = 10."
            ),
            "4-2@right 6-2@left",
        ),
        Step(
            _("A double on an end counts both its halves. Play the 4-4, for 2 + 8 = 10."),
            "4-4@right 5-4@right",
        ),
        Step(
            _(
                "The first double is the spinner. With a tile on each side, it opens two more "
                "ends. Play the 4-3 on end %(letter)s."
            ),
            "4-3@up 2-2@left",
        ),
        Step(
            _(
                "The 2-2 counts 4, and a new end counts only once it has a tile. Play the 3-1, "
                "for 4 + 5 + 1 = 10."
            ),
            "3-1@up 5-0@right",
        ),
        Step(
            _(
                "The computer scores too: it just made 5. None of your tiles scores now. Play "
                "the 1-1."
            ),
            "1-1@up 2-1@up",
        ),
        Step(
            _(
                "Going out scores the pips, or dots, in the other hand, to the nearest five. "
                "Play your last tile."
            ),
            "1-0@right",
        ),
    ),
    closing=_(
        "That is one round of All Fives. The first to reach the target wins, even in the middle "
        "of a round."
    ),
)

ENTRY = Entry(
    rules=RULES,
    name=_("All Fives"),
    summary=_("Score when the ends add up to fives."),
    emblem=("3-2", "5-5", "4-1"),
    rules_page=RulesPage(template="rules/all-fives.html", examples=examples),
    lesson=LESSON,
    lengths=draw.ENTRY.lengths,
    option_words=LINE_OPTIONS,
)
