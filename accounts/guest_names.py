"""The name that a guest may type. It is always shown as a guest's."""

import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import typed_names

#: Marks and unseen characters take no room of their own, and are not counted.
MOST_CHARACTERS = 20
#: A syllable of Burmese may need five. A pile of them would cover the lines around it.
_MOST_MARKS_IN_A_ROW = 6
#: With everything counted.
MAX_LENGTH = 160
#: The first word of every computer's name.
_COMPUTER = gettext_lazy("Computer")
_RESERVED = (gettext_lazy("You"), pgettext_lazy("of any gender", "Guest"))


def cleaned(text: str) -> str:
    """The name, tidied, or `ValidationError`."""
    name = typed_names.tidied(text)
    kinds = "".join(unicodedata.category(char)[0] for char in typed_names.without_spelling(name))
    if len(kinds) - kinds.count("M") > MOST_CHARACTERS or len(name) > MAX_LENGTH:
        raise ValidationError(
            _("A name may have up to %(most)d characters.") % {"most": MOST_CHARACTERS}
        )
    is_piled_up = "M" * (_MOST_MARKS_IN_A_ROW + 1) in kinds
    if is_piled_up or typed_names.hides_something(name) or (name and not likeness(name)):
        raise ValidationError(
            _("Use a name with letters, digits or emoji in it, and nothing hidden.")
        )
    is_reserved = likeness(name).rstrip("0123456789") in _everywhere(_COMPUTER, *_RESERVED)
    if is_reserved or likeness(name.partition(" ")[0]) in _everywhere(_COMPUTER):
        raise ValidationError(_("That name would be taken for someone else. Choose another."))
    return name


def likeness(name: str) -> str:
    """Equal for names that differ only in case, accents, spaces, punctuation or added emoji."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(_is_letter, plain)) or "".join(filter(_is_emoji, plain))


def _everywhere(*words: StrOrPromise) -> set[str]:
    """Their likenesses in every language, since the others at a table may read another."""
    names: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names.update(likeness(str(word)) for word in words)
    return names


def _is_letter(char: str) -> bool:
    kind = unicodedata.category(char)
    if kind in ("Mc", "Mn"):
        # Outside the Latin alphabet a mark is part of the spelling.
        return char > "\u036f" and not "\ufe00" <= char <= "\ufe0f"
    return char.isalnum() or (kind == "Cn" and not _is_emoji(char))


def _is_emoji(char: str) -> bool:
    """New ones are all put in this range, so it holds those that Python does not know."""
    return unicodedata.category(char) == "So" or "\U0001f000" <= char <= "\U0001faff"
