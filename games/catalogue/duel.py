from functools import cache

from django.utils.translation import gettext_lazy as _

from games.bots.families import line
from games.catalogue.entry import Entry, RulesPage
from games.catalogue.lessons.duel import LESSON
from games.catalogue.positions import Position, dealt, played_out
from games.engine.variants.duel import Duel

RULES = Duel()


@cache
def examples() -> dict[str, Position]:
    choice = dealt(RULES, ["6-6 6-1 5-1 5-0 4-2 3-2 2-0", "6-3 5-3"]).after(
        "6-6 6-3@right 6-1@left 5-3@right"
    )
    return {
        "choice": choice,
        "on_left": choice.after("5-1@left"),
        "on_right": choice.after("5-1@right"),
        "blocked": played_out(RULES, seed=25),
    }


ENTRY = Entry(
    rules=RULES,
    strategy=line.DUEL,
    name=_("Duel"),
    summary=_("One quick round. Go out first, or win the block."),
    emblem=("6-6", "5-3"),
    rules_page=RulesPage(template="rules/duel.html", examples=examples),
    lesson=LESSON,
)
