from functools import cache

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.catalogue.entry import Entry, OptionWords, RulesPage
from games.catalogue.line_options import LINE_OPTIONS
from games.catalogue.teaching import Lesson, Position, Step, dealt, played_out
from games.engine.variants.block import Block

RULES = Block()

STYLE = OptionWords(
    _("Style"),
    values={"classic": _("Classic"), "cut-throat": _("Cut-throat")},
    notes={
        "classic": _("Win a round to score the pips in the other hands."),
        "cut-throat": _(
            "As in Jamaica: all the tiles are dealt. Win six rounds while someone has won none."
        ),
    },
)


@cache
def examples() -> dict[str, Position]:
    return {
        "passed": dealt(RULES, LESSON.hands).after("6-6 6-4@right 5-4@right pass"),
        "went_out": played_out(RULES, seed=5),
        "blocked": played_out(RULES, seed=0),
        "cut_throat": played_out(RULES.with_options({"style": "cut-throat"}), seed=60),
    }


LESSON = Lesson(
    hands=("5-5 6-3 2-1 4-3 5-4 3-0 6-6", "6-4 4-1 4-0 2-2 3-3 4-4 3-2"),
    steps=(
        Step(
            _("Be first to play all your tiles. The highest double leads, so tap your 6-6."),
            "6-6 6-4@right",
        ),
        Step(
            _(
                "Each circle is an open end, and shows the number that it needs. Your 5-4 has a "
                "4, so tap it."
            ),
            "5-4@right pass",
        ),
        Step(
            _(
                "Nobody draws in Block, so the computer passed: it has no 6 and no 5. Play the "
                "5-5, which leaves both."
            ),
            "5-5@right pass",
        ),
        Step(
            _("It had to pass again. Only your 6-3 fits now, and whoever can play must."),
            "6-3@left 3-3@left",
        ),
        Step(
            _(
                "A tile’s dots are its pips. If you lose, yours score for the winner, so shed "
                "the heavy 4-3."
            ),
            "4-3@left 4-4@left",
        ),
        Step(_("You have no 4 and no 5, so press Pass."), "pass 4-1@left"),
        Step(_("Your 2-1 fits now. Play it."), "2-1@left 3-2@left"),
        Step(_("Play your last tile to go out."), "3-0@left"),
    ),
    closing=_(
        "That is one round of Block. If nobody can play, the hand with the fewest pips wins it."
    ),
)

ENTRY = Entry(
    rules=RULES,
    name=pgettext_lazy("the game", "Block"),
    summary=_("Nobody draws: play a tile, or knock."),
    emblem=("6-1", "4-4", "4-3"),
    rules_page=RulesPage(template="rules/block.html", examples=examples),
    lesson=LESSON,
    lengths={"quick": _("50 points"), "standard": _("100 points")},
    option_words={
        **LINE_OPTIONS,
        "style": STYLE,
        "scoring": OptionWords(
            _("A round scores"),
            {
                "opponents": _("The opponents’ pips"),
                "rounds": _("1 for its winner"),
                "six-love": _("1, as in six-love"),
            },
        ),
    },
)
