from django import template

from games.catalogue.entry import Entry
from games.forms import OptionsForm

register = template.Library()


@register.inclusion_tag("games/_house_rules.html")
def house_rules(entry: Entry, form_id: str) -> dict[str, object]:
    """A game's options, folded away, as fields of the form with that id."""
    form = OptionsForm(entry, auto_id=f"{form_id}-%s")
    for field in form.fields.values():
        field.widget.attrs["form"] = form_id
    return {"form": form}
