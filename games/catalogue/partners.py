from functools import cache

from django.utils.translation import gettext_lazy as _

from games.bots.families import partners
from games.catalogue.entry import Entry, OptionWords, RulesPage
from games.catalogue.lessons.partners import LESSON
from games.catalogue.positions import Position, played_out
from games.engine.variants.partners import Partners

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


ENTRY = Entry(
    rules=RULES,
    strategy=partners.PARTNERS,
    name=_("Partners"),
    summary=_("Two against two, as the Caribbean and Latin America play."),
    emblem=("6-6", "6-5", "5-5", "5-4"),
    rules_page=RulesPage(template="rules/partners.html", examples=examples),
    lesson=LESSON,
    lengths={"quick": _("100 points"), "standard": _("200 points")},
    option_words={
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
        ),
        "block": OptionWords(
            _("A block goes to"),
            {
                "team": _("The lighter side"),
                "lightest": _("The lightest hand"),
                "blocker": _("The lighter of blocker and next player"),
            },
        ),
        "lead": OptionWords(
            _("Later rounds are led by"),
            {"rotate": _("Each player in turn"), "winner": _("The last winner")},
        ),
        "capicua": OptionWords(_("Capicúa bonus")),
        "chuchazo": OptionWords(_("Chuchazo bonus")),
        "corrido": OptionWords(_("Pase corrido bonus")),
        "prizes": OptionWords(_("Prizes in rounds 1 to 4"), {True: _("Yes"), False: _("No")}),
        "target": OptionWords(_("Points to win")),
    },
)
