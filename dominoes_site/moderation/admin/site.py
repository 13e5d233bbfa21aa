"""The admin's frame.

It is a site of its own, and so lacks the stock pages for groups and email addresses. They would be
ways to change rights and accounts that leave nothing in the log.
"""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.admin import AdminSite
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import second_factors
from accounts.models import User
from dominoes_site.upkeep import alarms
from dominoes_site.upkeep.checks import run_checks

UNSENT = "unsent_admin_form"


def take_unsent(request: HttpRequest) -> dict[str, str]:
    """What was typed into this page's form before the password or a code was asked for."""
    return dict(request.session.pop(UNSENT, {}).get(request.path, {}))


class ModerationSite(AdminSite):
    site_header = site_title = f"{settings.SITE_NAME} moderation"
    index_title = _("Overview")
    index_template = "admin/moderation/overview.html"
    enable_nav_sidebar = False

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """A moderator's browser may be left signed in, so every page wants recent proof."""

        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            staff = request.user
            assert isinstance(staff, User)
            is_leaving = request.path == reverse("admin:logout")
            if second_factors.is_owed_by(staff) and not is_leaving:
                return redirect("mfa_index")
            if is_leaving or second_factors.is_owner_at_hand(request, staff):
                return view(request, *args, **kwargs)
            if request.method == "POST":
                request.session[UNSENT] = {request.path: request.POST.dict()}
            return redirect_to_login(request.get_full_path(), reverse("account_reauthenticate"))

        return super().admin_view(guarded, cacheable)

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        now = timezone.now()
        return super().index(request, {"checks": [*run_checks(now), alarms.describe(now)]})

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Passwords are checked by the site's own page alone, which limits the tries."""
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if not self.has_permission(request):
            raise PermissionDenied(_("This part of the site is for moderators."))
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")


site = ModerationSite()
