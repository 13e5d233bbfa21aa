from functools import cache

from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import Entry, RulesPage
from games.catalogue.teaching import Lesson, Position, Step, dealt, played_out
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


LESSON = Lesson(
    hands=("5-3 1-1 5-4 5-0 6-6 2-2 6-0", "4-1 0-0 6-4 3-2 6-3 4-4 5-5"),
    pile="4-3 5-1",
    steps=(
        Step(
            _(
                "The first to play all their tiles wins. You have the highest double, so you "
                "open. Tap the 6-6."
            ),
            "6-6 6-3@left",
        ),
        Step(
            _(
                "Each circle is an open end, and shows the number that it needs. Your 5-3 has a "
                "3, so tap it."
            ),
            "5-3@left 6-4@right",
        ),
        Step(
            _("Your 5-4 fits both ends, so you choose. Tap it, and then tap end %(letter)s."),
            "5-4@left 4-4@left",
        ),
        Step(
            _(
                "Both ends need a 4, and you have none. So you must take a tile from the pile: "
                "press Draw."
            ),
            "draw",
        ),
        Step(_("You drew the 4-3, and it fits. Play it."), "4-3@left 4-1@right"),
        Step(
            _("A double lies crosswise, and leaves its end’s number as it was. Play the 1-1."),
            "1-1@right 3-2@left",
        ),
        Step(
            _("A double fits only one number, so play it while you can. Play the 2-2."),
            "2-2@left draw 5-1@right",
        ),
        Step(
            _(
                "The computer had to draw that time. Your 5-0 leaves a blank, which your last "
                "tile has. Play it."
            ),
            "5-0@right 0-0@right",
        ),
        Step(_("Play your last tile to go out."), "6-0@right"),
    ),
    closing=_(
        "That is Duel. If the pile runs out and nobody can play, the hand with fewer pips, or "
        "dots, wins."
    ),
)

ENTRY = Entry(
    rules=RULES,
    name=_("Duel"),
    summary=_("One quick round. Go out first, or win the block."),
    emblem=("6-6", "5-3"),
    rules_page=RulesPage(template="rules/duel.html", examples=examples),
    lesson=LESSON,
)
