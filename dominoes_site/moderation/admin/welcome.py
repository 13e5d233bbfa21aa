"""The page on which staff write the welcome and the contact address."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone

from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.base import ModerationAdmin, moderator_of
from dominoes_site.moderation.admin.site import site, take_unsent
from dominoes_site.moderation.forms import ProseField
from dominoes_site.moderation.models import Welcome


class WelcomeForm(forms.Form):
    text = ProseField(label="Welcome", max_length=500, required=False)
    contact = forms.CharField(
        label="Contact address",
        help_text="An email address, a telephone number, or where to find you.",
        max_length=200,
        required=False,
    )


@admin.register(Welcome, site=site)
class WelcomeAdmin(ModerationAdmin[Welcome]):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name="moderation_welcome_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self.require_view_permission(request)
        shown = Welcome.current()
        initial = {"text": shown.text, "contact": shown.contact} | take_unsent(request)
        form = WelcomeForm(request.POST if request.method == "POST" else None, initial=initial)
        if form.is_valid():
            actions.write_welcome(moderator_of(request), now=timezone.now(), **form.cleaned_data)
            self.message_user(request, "Saved. It is on the home page now.")
            return redirect(request.path)
        context = {
            "label": "Save",
            "explanation": "Every visitor can read these, signed in or not. Both are plain text.",
            "form": form,
            "back": reverse("admin:index"),
        }
        return self.render(request, "admin/moderation/tool.html", "Welcome and contact", context)
