"""The name that a guest may type. It is always shown as a guest's."""

import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

MAX_LENGTH = 20
#: Persian, the scripts of India and emoji are spelled with these two. Other unseen characters
#: would let a name hide a difference, or turn the text around it backwards.
_JOINERS = "\u200c\u200d"
#: Letters that print as nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
_MOST_MARKS_IN_A_ROW = 3


def cleaned(text: str) -> str:
    """The name with its spaces tidied, or `ValidationError`."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(name) > MAX_LENGTH:
        raise ValidationError(
            _("A name may have up to %(most)d characters.") % {"most": MAX_LENGTH}
        )
    kinds = "".join(unicodedata.category(char)[0] for char in name if char not in _JOINERS)
    is_unseen = "C" in kinds or any(blank in name for blank in _BLANKS)
    if is_unseen or "M" * (_MOST_MARKS_IN_A_ROW + 1) in kinds or (name and not likeness(name)):
        raise ValidationError(_("Use a name with letters or digits in it, and nothing hidden."))
    if likeness(name).rstrip("0123456789") in _reserved():
        raise ValidationError(_("That name would be taken for someone else. Choose another."))
    return name


def likeness(name: str) -> str:
    """Equal for names that differ only in case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    # Outside the Latin alphabet a mark is part of the spelling.
    return "".join(
        char for char in letters if char.isalnum() or (char > "\u036f" and _is_mark(char))
    )


def _reserved() -> set[str]:
    """In every language, since the others at a table may read another."""
    names: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names.update(map(likeness, (_("Computer"), _("You"), _("Guest"))))
    return names


def _is_mark(char: str) -> bool:
    return unicodedata.category(char) in ("Mc", "Mn") and not "\ufe00" <= char <= "\ufe0f"
