import secrets
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from accounts.models import Invitation
from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.base import (
    ModerationAdmin,
    Tool,
    link_to,
    moderator_of,
    page_of,
)
from dominoes_site.moderation.admin.site import site, take_unsent
from dominoes_site.moderation.admin.times import moment, time_column
from lobby.views.sharing import qr_code

RIGHT = "accounts.add_invitation"


class InviteForm(forms.Form):
    note = forms.CharField(
        label="Who it is for",
        help_text="Optional, to tell invitations apart. They can see it in their data's download.",
        max_length=100,
        required=False,
    )
    seed = forms.CharField(required=False, initial=secrets.token_hex, widget=forms.HiddenInput)

    def clean_seed(self) -> str:
        return self.cleaned_data["seed"] or secrets.token_hex()


def is_usable(invitation: Invitation) -> bool:
    is_spent = invitation.used_by_id or invitation.is_withdrawn
    return not is_spent and timezone.now() < invitation.expires_at


WITHDRAW: Tool[Invitation] = Tool(
    "withdraw",
    "Withdraw",
    "Its link stops working at once.",
    [RIGHT],
    is_usable,
    lambda invitation, decision, form: actions.withdraw(invitation, decision),
)


@admin.register(Invitation, site=site)
class InvitationAdmin(ModerationAdmin[Invitation]):
    change_form_template = "admin/moderation/invitation.html"
    list_display = ["__str__", "note", "status", "admitted", "maker", "made"]
    list_select_related = ["made_by", "used_by"]
    search_fields = ["note", "used_by__username"]
    search_help_text = "Who it was for, or the username that it admitted."
    ordering = ["-pk"]
    fields = readonly_fields = ("note", "status", "admitted", "maker", "made")
    tools = [WITHDRAW]
    made = time_column("created_at", "made")

    def has_add_permission(self, request: HttpRequest) -> bool:
        may_invite = self.has_view_permission(request) and moderator_of(request).has_perm(RIGHT)
        return settings.MEMBERS_ONLY and may_invite

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        sent = request.POST if request.method == "POST" else None
        form = InviteForm(sent, initial=take_unsent(request))
        if form.is_valid():
            made = actions.invite(moderator_of(request), now=timezone.now(), **form.cleaned_data)
            return redirect(page_of(made))
        context = {
            "label": "Make the invitation",
            "explanation": f"Its link admits one account, within {Invitation.LASTS.days} days.",
            "form": form,
            "back": reverse("admin:accounts_invitation_changelist"),
        }
        return self.render(request, "admin/moderation/tool.html", "Invite someone", context)

    def details(self, request: HttpRequest, row: Invitation) -> dict[str, Any]:
        if not (is_usable(row) and self.has_add_permission(request)):
            return {}
        link = request.build_absolute_uri(row.path)
        return {"link": link, "qr_code": qr_code(link)}

    def status(self, invitation: Invitation) -> str:
        if is_usable(invitation):
            return f"Open until {moment(invitation.expires_at)}"
        if invitation.used_by_id:
            return "Used"
        return "Withdrawn" if invitation.is_withdrawn else "Expired"

    def admitted(self, invitation: Invitation) -> str:
        return link_to(invitation.used_by)

    @admin.display(description="made by")
    def maker(self, invitation: Invitation) -> str:
        return link_to(invitation.made_by) if invitation.made_by else "Command line"
