"""The admin site's frame. Its pages are in `dominoes_site.moderation.admin`."""

from importlib import import_module
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


def sign_in(request: HttpRequest, extra_context: Any = None) -> HttpResponse:
    """Passwords are checked by allauth's pages alone, which limit the tries.

    Its own `secure_admin_login` would leave the admin's form open to staff, to guess others' with.
    """
    if not request.user.is_authenticated:
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
    if not admin.site.has_permission(request):
        raise PermissionDenied(_("This part of the site is for moderators."))
    return redirect("admin:index")


def change_password(request: HttpRequest, extra_context: Any = None) -> HttpResponse:
    return redirect("account_change_password")


admin.site.login = sign_in  # type: ignore[method-assign]
admin.site.password_change = change_password  # type: ignore[method-assign,assignment]
admin.site.site_header = admin.site.site_title = _("Dominoes moderation")
admin.site.index_title = _("Overview")
admin.site.index_template = "admin/moderation/overview.html"
admin.site.enable_nav_sidebar = False

# Their stock pages would be ways to change rights and accounts that leave nothing in the log.
for module, model in (
    ("django.contrib.auth.admin", Group),
    ("allauth.account.admin", EmailAddress),
):
    import_module(module)
    admin.site.unregister(model)
