"""The parts of a form that set a game up. Each names its form, so it can stand outside it."""

from collections.abc import Mapping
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
    """How many are playing, if the game leaves that open."""
    wanted = _players_in(chosen or {})
    seatings = [one for one in entry.seatings if one.has_two_sides or not two_sides]
    by_style = entry.seatings_by_style
    radios = []
    for seating in seatings if len(entry.seatings) > 1 else ():
        is_usual = seating == entry.usual_seating
        if two_sides:
            # A style's own number may be one that is not offered, so the number is always sent.
            radios.append(PlayersRadio(seating, seating.key == wanted or (is_usual and not wanted)))
            continue
        if by_style or not is_usual:
            usual_in = " ".join(str(style) for style in by_style if by_style[style] == seating)
            radios.append(PlayersRadio(seating, seating.key == wanted, usual_in))
        if is_usual:
            radios.append(PlayersRadio(None, not wanted or (seating.key == wanted and not by_style)))
    return {"entry": entry, "form_id": form_id, "radios": radios}


@register.inclusion_tag("games/_styles.html")
def styles(entry: Entry, form_id: str, chosen: Mapping[str, str] | None = None) -> dict[str, object]:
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
