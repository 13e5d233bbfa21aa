"""What a username may be. ASCII only, so that no name can pass for another."""

import re

from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

MAX_LENGTH = 30
GUEST_PREFIX = "guest-"
CLOSED_PREFIX = "closed-"

VALIDATORS = [
    RegexValidator(
        r"\A[A-Za-z0-9][A-Za-z0-9_.-]*\Z",
        _("Use letters, digits, dots, hyphens and underscores, starting with a letter or digit."),
    ),
    RegexValidator(
        rf"\A({GUEST_PREFIX}|{CLOSED_PREFIX}|computer\Z)",
        _("That username is reserved. Please choose another."),
        flags=re.IGNORECASE,
        inverse_match=True,
    ),
]
