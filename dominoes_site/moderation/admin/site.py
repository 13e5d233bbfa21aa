"""The admin's frame.

It is a site of its own, and so lacks the stock pages for groups and email addresses. They would be
ways to change rights and accounts that leave nothing in the log.
"""

from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class ModerationSite(AdminSite):
    site_header = site_title = _("Dominoes moderation")
    index_title = _("Overview")
    index_template = "admin/moderation/overview.html"
    enable_nav_sidebar = False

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
