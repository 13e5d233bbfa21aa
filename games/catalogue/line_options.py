"""The words for the options that the games on a line share."""

from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import OptionWords

LINE_OPTIONS = {
    "seats": OptionWords(_("Players")),
    "pairs": OptionWords(
        _("In pairs"),
        {True: _("Yes"), False: _("No")},
        refusal=_("Playing in pairs (“pairs”) needs four players."),
    ),
    "hand": OptionWords(_("Tiles each")),
    "first_lead": OptionWords(
        _("The first round opens with"), {"any": _("Any tile"), "double": _("The highest double")}
    ),
    "lead": OptionWords(
        _("Later rounds are led by"),
        {
            "rotate": _("Each player in turn"),
            "winner": _("The last winner"),
            "pair": _("The last winner or their partner"),
        },
    ),
    "target": OptionWords(_("Points to win")),
}
