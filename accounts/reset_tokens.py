"""allauth loads this while it imports its forms, so nothing else may import it."""

from typing import Any

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator


class ResetTokenGenerator(EmailAwarePasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        """A link that a moderator made for a player stops working if that player gains a role."""
        role = "staff" * user.is_staff + "superuser" * user.is_superuser
        return f"{super()._make_hash_value(user, timestamp)}{role}"
