from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.base import ModerationAdmin, Tool, link_to, moderator_of
from dominoes_site.moderation.admin.forms import RetitleForm
from dominoes_site.moderation.admin.site import site
from dominoes_site.moderation.admin.times import time_column
from dominoes_site.moderation.queries import log_for
from lobby.tournaments.models import Tournament

RIGHTS = ["moderation.moderate_tournament"]
RENAME: Tool[Tournament] = Tool(
    "rename",
    _("Rename"),
    _("Its whole season gets the name, on profiles too. Its organiser can't change it back."),
    RIGHTS,
    lambda tournament: True,
    lambda tournament, decision, form: actions.rename_tournament(
        tournament, form.cleaned_data["name"], decision
    ),
    lambda data, tournament: RetitleForm(data),
)
CANCEL: Tool[Tournament] = Tool(
    "cancel",
    _("Cancel the tournament"),
    _("Its matches stop at once, and nobody wins. This is final."),
    RIGHTS,
    lambda tournament: not tournament.is_over,
    lambda tournament, decision, form: actions.cancel_tournament(tournament, decision),
)


@admin.register(Tournament, site=site)
class TournamentAdmin(ModerationAdmin[Tournament]):
    list_display = ["name", "organised_by", "game", "status", "is_listed", "made"]
    list_filter = ["status", "is_listed"]
    lookups = ["status__exact", "is_listed__exact"]
    list_select_related = ["organiser"]
    search_fields = ["name", "organiser__username"]
    search_help_text = _("A tournament's name, id or link, or its organiser's username.")
    ordering = ["-created_at"]
    fields = readonly_fields = ("organised_by", "game", "status", "is_listed", "made", "ended")
    tools = [RENAME, CANCEL]
    made = time_column("created_at", _("made"))
    ended = time_column("ended_at", _("ended"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Tournament], search_term: str
    ) -> tuple[QuerySet[Tournament], bool]:
        named, has_repeats = super().get_search_results(request, queryset, search_term)
        return named | queryset.filter(pk__in=search_term.strip().split("/")), has_repeats

    def people_in(self, row: Tournament) -> list[User]:
        """Cancelling acts on its entrants too, so a moderator who is one of them may not."""
        return [*row.organisers, *User.objects.filter(entrants__tournament=row, is_staff=True)]

    def details(self, request: HttpRequest, row: Tournament) -> dict[str, Any]:
        return {"log": log_for(moderator_of(request)).filter(tournament=row)}

    @admin.display(description=_("organiser"))
    def organised_by(self, tournament: Tournament) -> str:
        return link_to(tournament.organiser)
