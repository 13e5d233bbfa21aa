from functools import cache

from django.utils.translation import gettext_lazy as _

from games.bots.families import line
from games.catalogue import draw, duel
from games.catalogue.entry import Entry, RulesPage
from games.catalogue.lessons.all_fives import LESSON
from games.catalogue.positions import Position, dealt, played_out
from games.engine.variants.all_fives import AllFives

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
    }


ENTRY = Entry(
    rules=RULES,
    strategy=line.ALL_FIVES,
    name=_("All Fives"),
    summary=_("Score when the ends add up to fives."),
    emblem=("3-2", "5-5", "4-1"),
    rules_page=RulesPage(template="rules/all-fives.html", examples=examples),
    lesson=LESSON,
    lengths=draw.ENTRY.lengths,
    option_words=draw.ENTRY.option_words,
)
