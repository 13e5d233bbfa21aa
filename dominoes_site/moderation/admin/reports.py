from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from dominoes_site.moderation import actions
from dominoes_site.moderation.admin import players
from dominoes_site.moderation.admin.base import ModerationAdmin, Tool, link_to, moderator_of
from dominoes_site.moderation.admin.fair_play import evidence_about
from dominoes_site.moderation.admin.forms import BanForm
from dominoes_site.moderation.admin.site import site
from dominoes_site.moderation.admin.times import time_column
from dominoes_site.moderation.models import Report
from dominoes_site.moderation.queries import log_for, reports_for

BAN: Tool[Report] = Tool(
    "ban",
    _("Ban and uphold"),
    players.BAN.explanation,
    ["moderation.ban_player", "moderation.close_report"],
    lambda report: report.is_open and report.accused.is_active,
    lambda report, decision, form: form.ban(decision, report),
    lambda data, report: BanForm(data, report.accused),
)
UPHOLD: Tool[Report] = Tool(
    "uphold",
    _("Uphold"),
    _("The report was right, and leaves the queue. This does nothing to the player."),
    ["moderation.close_report"],
    lambda report: report.is_open,
    lambda report, decision, form: actions.close_report(report, True, decision),
)
DISMISS: Tool[Report] = Tool(
    "dismiss",
    _("Dismiss"),
    _("There is nothing to act on, and the report leaves the queue."),
    ["moderation.close_report"],
    lambda report: report.is_open,
    lambda report, decision, form: actions.close_report(report, False, decision),
)


class QueueFilter(admin.SimpleListFilter):
    """Shows the open reports until asked for others."""

    title = _("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [*Report.Status.choices, ("all", _("All"))]

    def value(self) -> str:
        return super().value() or Report.Status.OPEN

    def choices(self, changelist: Any) -> Iterator[Any]:
        _unfiltered, *choices = super().choices(changelist)
        return iter(choices)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        if self.value() not in Report.Status.values:
            return queryset
        return queryset.filter(status=self.value())


@admin.register(Report, site=site)
class ReportAdmin(ModerationAdmin[Report]):
    list_display = ["__str__", "about", "category", "excerpt", "in_match", "by", "when"]
    list_filter = [QueueFilter, "category"]
    lookups = ["status", "category__exact"]
    search_fields = ["accused__username", "reporter__username", "text", "=match__id"]
    search_help_text = _("Either player's name, words of the report, or a match's id.")
    ordering = ["pk"]
    fields = readonly_fields = (
        "about",
        "standing",
        "category",
        "text",
        "in_match",
        "by",
        "when",
        "status",
    )
    tools = [BAN, UPHOLD, DISMISS]
    when = time_column("created_at", _("when"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports_for(moderator_of(request))

    def people_in(self, row: Report) -> list[User]:
        return [row.accused]

    def subject(self, row: Report) -> str:
        return f"{row.accused} ({row})"

    def details(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        moderator = moderator_of(request)
        others = reports_for(moderator).filter(accused=row.accused).exclude(pk=row.pk)
        return {
            "reports": others.order_by("-pk")[: players.RECENT],
            "log": log_for(moderator).filter(player=row.accused)[: players.RECENT],
            **evidence_about(row.accused, moderator),
        }

    @admin.display(description=_("about"), ordering="accused__username")
    def about(self, report: Report) -> str:
        return link_to(report.accused)

    @admin.display(description=_("their standing"))
    def standing(self, report: Report) -> str:
        return players.standing_of(report.accused)

    @admin.display(description=_("by"))
    def by(self, report: Report) -> str:
        return link_to(report.reporter)

    @admin.display(description=_("match"))
    def in_match(self, report: Report) -> str:
        return link_to(report.match)

    @admin.display(description=_("text"))
    def excerpt(self, report: Report) -> str:
        return Truncator(report.text).chars(80)
