from functools import cache

from django.utils.translation import gettext_lazy as _

from games.bots.families import line
from games.catalogue import duel
from games.catalogue.entry import Entry, OptionWords, RulesPage
from games.catalogue.lessons.draw import LESSON
from games.catalogue.positions import Position, dealt, played_out
from games.engine.variants.draw import Draw

RULES = Draw()


@cache
def examples() -> dict[str, Position]:
    hands = ["5-3 5-1 6-5 5-0 3-2 6-3 2-2", "6-4 4-1 4-4 2-0 2-1 6-2 1-0"]
    return {
        "choice": duel.examples()["choice"],
        "drawn": dealt(RULES, hands, pile="4-2 6-0 3-1").after("5-3 draw draw draw 3-1@right"),
        "went_out": played_out(RULES, seed=30),
        "blocked": played_out(RULES, seed=25),
    }


ENTRY = Entry(
    rules=RULES,
    strategy=line.DRAW,
    name=_("Draw Dominoes"),
    summary=_("Win rounds to score the other hand."),
    emblem=("2-1", "4-2", "6-3"),
    rules_page=RulesPage(template="rules/draw.html", examples=examples),
    lesson=LESSON,
    lengths={"quick": _("100 points"), "standard": _("150 points")},
    option_words={"target": OptionWords(_("Points to win"))},
)
