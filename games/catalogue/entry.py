"""All that the site knows of one game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.bots.registry import built_in_strategy
from games.bots.strategy import Strategy
from games.catalogue.seatings import SEATING_OPTIONS, Seating, seatings_of
from games.catalogue.teaching import Lesson, Position
from games.engine import Leaving, Option, Rules
from games.engine.options import Value

#: An option of this name fills in the others. It is offered openly, with `notes` on each value.
STYLE = "style"
LEVEL_NAMES = {"easy": _("Easy"), "medium": _("Medium"), "expert": _("Expert")}


@dataclass(frozen=True)
class OptionWords:
    """What players read for one option. A range of numbers needs no names for its values."""

    label: StrOrPromise
    values: Mapping[Value, StrOrPromise] = field(default_factory=dict)
    #: Two lines about each value of a `STYLE`.
    notes: Mapping[Value, StrOrPromise] = field(default_factory=dict)
    #: The target that a form sets for whoever picks one of these values.
    targets: Mapping[Value, int] = field(default_factory=dict)
    #: Why the rules may refuse it, if there is only one reason.
    refusal: StrOrPromise = ""

    def name_of(self, value: Value) -> StrOrPromise:
        return self.values.get(value, str(value))


@dataclass(frozen=True)
class RulesPage:
    """Either a few paragraphs, or a template that extends `rules/game.html`."""

    paragraphs: Sequence[StrOrPromise] = ()
    template: str = "rules/game.html"
    #: Gives the positions that the template shows, by the names that it uses.
    examples: Callable[[], Mapping[str, Position]] = dict


@dataclass(frozen=True, kw_only=True)
class Entry:
    rules: Rules
    name: StrOrPromise
    summary: StrOrPromise
    #: The tiles that stand for the game on the home page.
    emblem: Sequence[str]
    rules_page: RulesPage
    lesson: Lesson | None = None
    #: Only for a game that `games.bots` can't play unaided.
    strategy: Strategy | None = None
    #: A name for each of the rules' `goals`.
    lengths: Mapping[str, StrOrPromise] = field(default_factory=dict)
    #: Words for each option that the rules offer.
    option_words: Mapping[str, OptionWords] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return self.rules.key

    @property
    def levels(self) -> dict[str, StrOrPromise]:
        strategy = self.strategy or built_in_strategy(self.rules)
        return {level: LEVEL_NAMES[level] for level in strategy.levels} if strategy else {}

    @property
    def has_reviews(self) -> bool:
        return "expert" in self.levels

    @property
    def has_stand_ins(self) -> bool:
        """Whether, with no options, computers fill the seats that people leave empty."""
        return self.rules.leaving(rated=False) is Leaving.STAND_IN

    @property
    def seatings(self) -> list[Seating]:
        return seatings_of(self.rules)

    @property
    def usual_seating(self) -> Seating:
        return Seating.of(self.rules)

    @property
    def seatings_by_style(self) -> dict[Value, Seating]:
        """Each style's usual seating. Empty unless they differ."""
        styles = self.option_words[STYLE].values if STYLE in self.option_words else ()
        usual = {style: Seating.of(self.rules.with_options({STYLE: style})) for style in styles}
        return usual if len(set(usual.values())) > 1 else {}

    @property
    def how_many(self) -> str:
        """How many can play."""
        fewest, most = self.seatings[0], self.seatings[-1]
        if fewest == most:
            return most.name
        text = gettext("%(fewest)d–%(most)d players")
        return text % {"fewest": fewest.seats, "most": most.seats}

    @property
    def options(self) -> list[tuple[Option, OptionWords]]:
        return [(option, self.option_words[option.name]) for option in self.rules.offered]

    def level_above(self, level: str) -> tuple[str, StrOrPromise] | None:
        """The next stronger computer and its name, if this game has one."""
        return dict(zip(self.levels, list(self.levels.items())[1:], strict=False)).get(level)

    def length_name(self, rules: Rules, length: str) -> StrOrPromise:
        """Options may have changed the goal that the length's own name speaks of."""
        goal = rules.goals.get(length)
        if goal is None or goal == self.rules.goals[length]:
            return self.lengths.get(length, "")
        if rules.counts_rounds:
            return ngettext("%(goal)d round", "%(goal)d rounds", goal) % {"goal": goal}
        return ngettext("%(goal)d point", "%(goal)d points", goal) % {"goal": goal}

    def seating_in(self, style: Value) -> Seating:
        """The usual one in that style, which may be blank."""
        return self.seatings_by_style.get(style, self.usual_seating)

    def seating_name(self, rules: Rules) -> str:
        """Empty where the game's name says as much."""
        seating = Seating.of(rules)
        return "" if seating == self.usual_seating else seating.name

    def style_name(self, rules: Rules, length: str) -> StrOrPromise:
        """Empty for a game that has no styles. Any number may play one without changing it."""
        if STYLE not in self.option_words:
            return ""
        name = self.option_words[STYLE].name_of(rules.all_options(length)[STYLE])
        if self.has_house_rules(rules, length):
            return gettext("%(style)s, changed") % {"style": name}
        return name

    @staticmethod
    def has_house_rules(rules: Rules, length: str) -> bool:
        """Choosing a style, how many play, or what is usual anyway changes no rule."""
        values, usual = rules.all_options(length), rules.defaults(length)
        return any(values[each] != usual[each] for each in values if each not in SEATING_OPTIONS)

    def particulars(self, rules: Rules, length: str) -> list[StrOrPromise]:
        """What tells this match from a usual one in a list: its style, and how many play."""
        has_other_style = rules.in_force.get(STYLE) != self.rules.in_force.get(STYLE)
        names = (
            self.style_name(rules, length) if has_other_style else "",
            self.seating_name(rules),
        )
        return [name for name in names if name]

    def in_words(self, rules: Rules, length: str) -> list[tuple[StrOrPromise, StrOrPromise]]:
        """The label and value of the goal, and of whatever differs from the game's rules page.

        A style is spelt out in full, but for bonuses of nothing, since few know them all.
        """
        values, standard = rules.all_options(length), self.rules.all_options(length)
        told = {
            name: value
            for name, value in values.items()
            if value and (STYLE in values or name == rules.goal_option or value != standard[name])
        }
        if told.pop("pairs", False):
            told["seats"] = Seating.of(rules).short_name
        return [
            (words.label, words.name_of(told[option.name]))
            for option, words in self.options
            if option.name in told
        ]
