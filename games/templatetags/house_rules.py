"""The parts of a form that set a game up. Each names its form, so it can stand outside it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django import template

from games.catalogue import CATALOGUE
from games.catalogue.entry import STYLE, Entry
from games.catalogue.seatings import SEATING_OPTIONS, Seating
from games.forms import OptionsForm

register = template.Library()


class PlayersRadio(NamedTuple):
    #: None for the radio that leaves it to the game, or to its style.
    seating: Seating | None
    is_checked: bool
    #: The styles in which the usual radio says the same, so that only one of the two is shown.
    usual_in: str = ""


@register.inclusion_tag("games/_players.html")
def players(
    entry: Entry, form_id: str, chosen: Mapping[str, str] | None = None, two_sides: bool = False
) -> dict[str, object]:
    """How many are playing, if the game leaves that open. A tournament needs `two_sides`."""
    wanted = _players_in(chosen or {})
    radios = _two_sided_radios(entry, wanted) if two_sides else _radios(entry, wanted)
    shown = list(radios) if len(entry.seatings) > 1 else []
    return {"entry": entry, "form_id": form_id, "radios": shown, "two_sides": two_sides}


@register.inclusion_tag("games/_styles.html")
def styles(
    entry: Entry, form_id: str, chosen: Mapping[str, str] | None = None
) -> dict[str, object]:
    """A game's styles, if it has any."""
    words = entry.option_words.get(STYLE)
    named = [(key, name, words.notes[key]) for key, name in words.values.items()] if words else []
    return {"entry": entry, "form_id": form_id, "styles": named, "chosen": chosen}


@register.inclusion_tag("games/_house_rules.html")
def house_rules(
    entry: Entry, form_id: str, chosen: Mapping[str, str] | None = None, unfolded: bool = False
) -> dict[str, object]:
    """A game's finer options, folded away."""
    form = OptionsForm(entry, auto_id=f"{form_id}-%s", initial=chosen)
    for name in (STYLE, *SEATING_OPTIONS):
        form.fields.pop(name, None)
    for field in form.fields.values():
        field.widget.attrs["form"] = form_id
    return {"entry": entry, "form": form, "unfolded": unfolded}


@register.inclusion_tag("games/_chosen_game_styles.html")
def chosen_game_styles() -> dict[str, object]:
    return {"entries": CATALOGUE.values()}


def _players_in(chosen: Mapping[str, str]) -> str:
    """A table's options, and a program's form, have `seats` and `pairs` in its place."""
    in_pairs = chosen.get("pairs") == "true"
    return chosen.get("players") or ("pairs" if in_pairs else chosen.get("seats", ""))


def _radios(entry: Entry, wanted: str) -> Iterator[PlayersRadio]:
    """The usual number is blank. Where a style can change it, it has a radio of its own too."""
    by_style = entry.seatings_by_style
    for seating in entry.seatings:
        is_usual, is_wanted = seating == entry.usual_seating, seating.key == wanted
        if by_style or not is_usual:
            usual_in = " ".join(str(style) for style in by_style if by_style[style] == seating)
            yield PlayersRadio(seating, is_wanted, usual_in)
        if is_usual:
            yield PlayersRadio(None, not wanted or (is_wanted and not by_style))


def _two_sided_radios(entry: Entry, wanted: str) -> Iterator[PlayersRadio]:
    """None is blank, since a style's own number may make more sides than two."""
    offered = {one.key: one for one in entry.seatings if one.has_two_sides}
    checked = offered.get(wanted, entry.usual_seating)
    return (PlayersRadio(seating, seating == checked) for seating in offered.values())
