"""What a username may be. ASCII only, so that no name can pass for another."""

import re
from collections.abc import Callable

from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MAX_LENGTH = 30
GUEST_PREFIX = "guest-"
CLOSED_PREFIX = "closed-"
_RESERVED = _("That username is reserved. Please choose another.")


def validate_not_reserved(username: str) -> None:
    # Looked up late, since the models are declared with these validators.
    if apps.get_model("accounts", "ReservedName").holds(username, timezone.now()):
        raise ValidationError(_RESERVED, "reserved")


SPELLING: list[Callable[[str], None]] = [
    RegexValidator(
        r"\A[A-Za-z0-9][A-Za-z0-9_.-]*\Z",
        _("Use letters, digits, dots, hyphens and underscores, starting with a letter or digit."),
    ),
    RegexValidator(
        rf"\A({GUEST_PREFIX}|{CLOSED_PREFIX}|computer\Z)",
        _RESERVED,
        flags=re.IGNORECASE,
        inverse_match=True,
    ),
]
VALIDATORS = [*SPELLING, validate_not_reserved]
