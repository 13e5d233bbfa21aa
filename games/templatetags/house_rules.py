from collections.abc import Mapping

from django import template

from games.catalogue.entry import STYLE, Entry
from games.forms import OptionsForm

register = template.Library()


@register.inclusion_tag("games/_house_rules.html")
def house_rules(
    entry: Entry, form_id: str, chosen: Mapping[str, str] | None = None
) -> dict[str, object]:
    """A game's styles, and its other options folded away, as fields of the form with that id."""
    form = OptionsForm(entry, auto_id=f"{form_id}-%s", initial=chosen)
    styles = []
    if form.fields.pop(STYLE, None):
        words = entry.option_words[STYLE]
        styles = [(value, name, words.notes[value]) for value, name in words.values.items()]
    for field in form.fields.values():
        field.widget.attrs["form"] = form_id
    return {"form": form, "form_id": form_id, "styles": styles, "entry": entry}
