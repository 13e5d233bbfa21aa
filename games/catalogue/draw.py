from functools import cache

from django.utils.translation import gettext_lazy as _

from games.catalogue import duel
from games.catalogue.entry import Entry, RulesPage
from games.catalogue.line_options import LINE_OPTIONS
from games.catalogue.teaching import Lesson, Position, Step, dealt, played_out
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
        "three": played_out(RULES.with_options({"seats": 3}), seed=1),
    }


LESSON = Lesson(
    hands=("6-3 6-6 3-3 2-2 4-0 5-4 4-1", "6-4 4-4 1-0 4-3 5-2 6-5 3-2"),
    pile="5-5 0-0 1-1 5-0 6-0",
    steps=(
        Step(
            _(
                "Play all your tiles first, and you score the pips, or dots, in the other hand. "
                "Open with the 4-1: tap it."
            ),
            "4-1 6-4@left",
        ),
        Step(
            _(
                "Each circle is an open end, and shows the number that it needs. Your 6-3 has a "
                "6, so tap it."
            ),
            "6-3@left 4-3@left",
        ),
        Step(_("Your 4-0 has the 4 that end %(letter)s needs. Play it."), "4-0@left 1-0@right"),
        Step(
            _(
                "Both ends need a blank, and you have none. Press Draw, and you take tiles from "
                "the pile until one fits."
            ),
            "draw draw",
        ),
        Step(
            _(
                "You keep the 5-5, which didn’t fit. The 0-0 fits, and leaves blanks at both "
                "ends. Play it."
            ),
            "0-0@right draw draw 5-0@left",
        ),
        Step(
            _(
                "The computer had to draw twice. If you lose, your pips score for it, so shed "
                "the heavy 5-5."
            ),
            "5-5@left 5-2@left",
        ),
        Step(
            _("A double lies crosswise, and leaves its end’s number as it was. Play the 2-2."),
            "2-2@left 3-2@left",
        ),
        Step(_("Only your 3-3 fits, and whoever can play must."), "3-3@left draw 6-0@right"),
        Step(_("Play the 6-6."), "6-6@right 6-5@right"),
        Step(_("Play your last tile to go out."), "5-4@right"),
    ),
    closing=_(
        "That is one round of Draw. A match goes on, round after round, until someone reaches "
        "the target."
    ),
)

ENTRY = Entry(
    rules=RULES,
    name=_("Draw Dominoes"),
    summary=_("Draw when you can’t play. Win rounds to score your opponents’ tiles."),
    emblem=("2-1", "4-2", "6-3"),
    rules_page=RulesPage(template="rules/draw.html", examples=examples),
    lesson=LESSON,
    lengths={"quick": _("100 points"), "standard": _("150 points")},
    option_words=LINE_OPTIONS,
)
