"""What players call the games, their lengths and the computers' levels."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import GAMES


@dataclass(frozen=True)
class Title:
    key: str
    name: StrOrPromise
    summary: StrOrPromise
    lengths: tuple[tuple[str, StrOrPromise], ...] = ()

    @property
    def rated(self) -> bool:
        return GAMES[self.key].rated

    @property
    def seats(self) -> int:
        return GAMES[self.key].seats

    @property
    def practice_clock(self) -> bool:
        return GAMES[self.key].practice_clock

    def length_name(self, length: str) -> StrOrPromise:
        return dict(self.lengths).get(length, "")


_TO_POINTS = (("quick", _("100 points")), ("standard", _("150 points")))

TITLES = {
    title.key: title
    for title in (
        Title("duel", _("Duel"), _("One quick round. Go out first, or win the block.")),
        Title("draw", _("Draw Dominoes"), _("Win rounds to score the other hand."), _TO_POINTS),
        Title("all-fives", _("All Fives"), _("Score when the ends add up to fives."), _TO_POINTS),
        Title(
            "mexican-train",
            _("Mexican Train"),
            _("Four players, five trains, lowest score wins."),
            (("quick", _("3 rounds")), ("standard", _("Full journey"))),
        ),
    )
}
GAME_CHOICES = [(title.key, title.name) for title in TITLES.values()]
LEVEL_NAMES = {"easy": _("Easy"), "medium": _("Medium"), "expert": _("Expert")}
