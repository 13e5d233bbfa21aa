"""The farming list, and voiding the matches of a pair."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from dominoes_site.moderation import actions, farming
from dominoes_site.moderation.admin.base import ModerationAdmin
from dominoes_site.moderation.admin.forms import VoidPairForm
from games.models import Match
from games.quick_forfeits import QUICK

VOID_RIGHTS = ["moderation.void_match"]


class FarmingAdmin(ModerationAdmin[Match]):
    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("farming/", guarded(self.farming_view), name="farming"),
            path("farming/<int:one>/<int:other>/void/", guarded(self.void_view), name="void_pair"),
            *super().get_urls(),
        ]

    def farming_view(self, request: HttpRequest) -> HttpResponse:
        self.require_view_permission(request)
        context = {
            "pairs": farming.suspect_pairs(timezone.now()),
            "forfeits": farming.MANY_FORFEITS,
            "wins": farming.MANY_WINS,
            "days": farming.WINDOW.days,
            "seconds": QUICK.seconds,
        }
        return self.render(request, "admin/moderation/farming.html", _("Possible farming"), context)

    def void_view(self, request: HttpRequest, one: int, other: int) -> HttpResponse:
        self.require_view_permission(request)
        first, second = (get_object_or_404(User, pk=pk) for pk in (one, other))
        matches = farming.matches_between(first, second)
        seated = User.objects.filter(seats__match__in=matches).distinct()
        self.require_rights(request, VOID_RIGHTS, [first, second, *seated])
        back = reverse("admin:farming")
        if not (count := matches.count()):
            refusal = _("Nothing was done: neither has a rated win over the other that stands.")
            self.message_user(request, refusal, "error")
            return redirect(back)
        quick = farming.matches_between(first, second, only_quick_forfeits=True)
        form = VoidPairForm(request.POST or None, count, quick.count())

        def void(decision: actions.Decision) -> str:
            done = actions.void_all(quick if form.only_quick_forfeits else matches, decision)
            return ngettext(
                "%(done)d match was voided, and logged.",
                "%(done)d matches were voided, and logged.",
                done,
            ) % {"done": done}

        page = {
            "label": _("Void their matches"),
            "subject": f"{first}, {second}",
            "explanation": _(
                "This voids rated matches that one of them won against the other, in every game "
                "and however old. Draws are left. This is final."
            ),
        }
        return self.ask(request, form, void, back, **page)
