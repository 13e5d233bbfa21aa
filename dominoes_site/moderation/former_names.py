"""A renamed player may have no email address, so signing in is where they learn their new name."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.adapter import AccountAdapter
from accounts.models import User
from dominoes_site.moderation.models import Action


class FormerNamesAdapter(AccountAdapter):
    def accounts_known_as(self, name: str) -> list[User]:
        """Whoever has the name now comes first."""
        renames = Action.objects.filter(kind=Action.Kind.RENAME, old_name__iexact=name)
        renamed = User.objects.filter(pk__in=renames.values("player"), is_active=True)
        return list(dict.fromkeys([*super().accounts_known_as(name), *renamed.order_by("pk")]))

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        account = super().authenticate(request, **credentials)
        if account and account.username.lower() != credentials["username"].lower():
            text = _("A moderator has changed your username. From now on, sign in as: %(name)s")
            messages.warning(request, text % {"name": account.username})
        return account
