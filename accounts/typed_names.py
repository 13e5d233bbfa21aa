"""What is unseen in a name that somebody typed.

A character that this Python's Unicode does not know yet is taken to be one that shows, since
phones get new emoji and scripts years sooner.
"""

import re
import unicodedata

#: Text that is pasted brings these along: soft hyphens, breaks of no width and marks of direction.
_STRAY = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u2060\ufeff]")
#: Emoji, Persian, Mongolian and the scripts of India are spelled with these unseen characters.
#: The tags after a black flag make it the flag of a region, such as Scotland.
_SPELLING = re.compile("[\u180e\u200c\u200d]|(?<=\U0001f3f4)[\U000e0030-\U000e007a]{3,7}\U000e007f")
#: Letters that print as nothing, and the codes that Unicode keeps for more unseen characters.
_BLANK = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffe\uffff"
    "\U000e0000-\U000e00ff\U000e01f0-\U000e0fff]"
)


def tidied(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_STRAY.sub("", text).split()))


def without_spelling(name: str) -> str:
    """The name without the unseen characters that belong in it."""
    return _SPELLING.sub("", name)


def hides_something(name: str) -> bool:
    """Such a name could hide a difference, or turn the text around it backwards."""
    rest = without_spelling(name)
    kinds = set(map(unicodedata.category, rest))
    return bool(kinds & {"Cc", "Cf", "Cs"} or _BLANK.search(rest))
