from functools import cache

from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import Entry, OptionWords, RulesPage
from games.catalogue.line_options import LINE_OPTIONS
from games.catalogue.teaching import Lesson, Position, Step, played_out
from games.engine.variants.partners import SMALL_SCORINGS, Partners

RULES = Partners()

STYLE = OptionWords(
    _("Style"),
    values={
        "classic": _("Classic"),
        "international": _("International"),
        "dominican": _("Dominican"),
        "puerto-rican": _("Puerto Rican"),
        "cuban": _("Cuban"),
        "jamaican": _("Jamaican"),
        "brazilian": _("Brazilian"),
    },
    notes={
        "classic": _(
            "Win a round to score your opponents’ pips. A block goes to the side with fewer."
        ),
        "international": _(
            "Win a round to score the pips in all four hands, up to 200. "
            "A block goes to the side with fewer."
        ),
        "dominican": _(
            "All four hands count, up to 200, with 25 for a capicúa or a pase corrido. "
            "A block is between the blocker and the next player."
        ),
        "puerto-rican": _(
            "All four hands count, up to 500. Going out earns prizes in the first four rounds, "
            "and 100 more with a capicúa or a chuchazo."
        ),
        "cuban": _(
            "Ten tiles each from the double-nine set, and your opponents’ pips count, up to 100. "
            "The lightest hand wins a block."
        ),
        "jamaican": _(
            "Six-love: win six rounds before the other side wins one. "
            "If they do, both sides go back to 0."
        ),
        "brazilian": _(
            "Six tiles each, and four sleep. A round is worth 1 to 4 points, "
            "by the tile that ends it, up to 6."
        ),
    },
)

#: For each style, a deal that the reader's side wins in a way that shows what sets it apart.
EXAMPLE_SEEDS = {
    "classic": 7,
    "international": 12,
    "dominican": 53,
    "puerto-rican": 91,
    "cuban": 132,
    "jamaican": 141,
    "brazilian": 174,
}


@cache
def examples() -> dict[str, Position]:
    return {
        style.replace("-", "_"): played_out(RULES.with_options({"style": style}), seed)
        for style, seed in EXAMPLE_SEEDS.items()
    }


LESSON = Lesson(
    hands=(
        "6-2 1-0 6-1 6-6 0-0 5-5 2-0",
        "5-1 2-2 4-0 3-1 4-2 4-4 2-1",
        "1-1 3-3 6-3 5-2 4-3 6-0 6-4",
        "3-0 5-3 6-5 4-1 5-0 5-4 3-2",
    ),
    steps=(
        Step(
            _(
                "You and the player opposite are one side. The highest double leads, so tap "
                "your 6-6."
            ),
            "6-6 pass 6-4@right 4-1@right",
        ),
        Step(
            _(
                "The next player passed, so they have no 6. Make both ends 6: tap your 6-1, and "
                "then end %(letter)s."
            ),
            "6-1@right pass 6-0@left 3-0@left",
        ),
        Step(
            _(
                "They had to pass again. Each circle shows the number that its end needs, so "
                "play your 6-2."
            ),
            "6-2@right 4-2@right 4-3@right 5-3@right",
        ),
        Step(
            _(
                "If your side loses, the pips, or dots, that it holds score for the other. Shed "
                "the heavy 5-5."
            ),
            "5-5@right 3-1@left 1-1@left 6-5@right",
        ),
        Step(
            _("Only your 1-0 fits, and whoever can play must."),
            "1-0@left 4-0@left 6-3@right 5-4@left",
        ),
        Step(
            _("You have no 5 and no 3. Nobody draws in Partners, so press Pass."),
            "pass 5-1@left 3-3@right 3-2@right",
        ),
        Step(
            _(
                "Your partner has one tile left, and your side wins if either of you goes out. "
                "Play the 2-0."
            ),
            "2-0@right 2-1@left 5-2@left",
        ),
    ),
    closing=_(
        "That is one round of Classic Partners. Other styles count the points in their own ways."
    ),
)

ENTRY = Entry(
    rules=RULES,
    name=_("Partners"),
    summary=_("Two against two, as the Caribbean and Latin America play."),
    emblem=("6-6", "6-5", "5-5", "5-4"),
    rules_page=RulesPage(template="rules/partners.html", examples=examples),
    lesson=LESSON,
    lengths={"quick": _("100 points"), "standard": _("200 points")},
    option_words={
        **LINE_OPTIONS,
        "style": STYLE,
        "hand": OptionWords(
            _("Tiles each"),
            {7: _("7, of double-six"), 6: _("6, of double-six"), 10: _("10, of double-nine")},
        ),
        "scoring": OptionWords(
            _("A round scores"),
            {
                "opponents": _("The opponents’ pips"),
                "all": _("The pips of all four"),
                "six-love": _("1, as in six-love"),
                "batida": _("1 to 4, as in batida"),
            },
            targets=dict.fromkeys(SMALL_SCORINGS, 6),
        ),
        "block": OptionWords(
            _("A block goes to"),
            {
                "team": _("The lighter side"),
                "lightest": _("The lightest hand"),
                "blocker": _("The lighter of blocker and next player"),
            },
        ),
        "capicua": OptionWords(_("Capicúa bonus")),
        "chuchazo": OptionWords(_("Chuchazo bonus")),
        "corrido": OptionWords(_("Pase corrido bonus")),
        "prizes": OptionWords(_("Prizes in rounds 1 to 4"), {True: _("Yes"), False: _("No")}),
    },
)
