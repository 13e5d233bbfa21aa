from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.base import Tool, moderator_of
from dominoes_site.moderation.admin.farming import VOID_RIGHTS, FarmingAdmin
from dominoes_site.moderation.admin.site import site
from dominoes_site.moderation.admin.times import time_column
from dominoes_site.moderation.queries import log_for, reports_for
from games.models import Match, Seat
from games.queries import record_of, with_players
from ratings.models import RatingChange


def _can_be_voided(match: Match) -> bool:
    kinds = RatingChange.objects.filter(match_id=match.id).values_list("kind", flat=True)
    return set(kinds) == {RatingChange.Kind.RESULT}


ABORT: Tool[Match] = Tool(
    "abort",
    _("Abort"),
    _("The match stops at once, with no winner and no change to any rating."),
    ["moderation.abort_match"],
    lambda match: match.is_live,
    lambda match, decision, form: actions.abort(match, decision),
)
VOID: Tool[Match] = Tool(
    "void",
    _("Void"),
    _(
        "Its changes to Elo and counters are reversed, and its players' trophies are worked out "
        "again without it. This is final."
    ),
    VOID_RIGHTS,
    _can_be_voided,
    lambda match, decision, form: actions.void(match, decision),
)


@admin.register(Match, site=site)
class MatchAdmin(FarmingAdmin):
    change_form_template = "admin/moderation/match.html"
    list_display = ["id", "game", "players", "kind", "status", "started"]
    list_filter = ["phase", "game", "kind", "rated"]
    lookups = [f"{name}__exact" for name in ("phase", "game", "kind", "rated")]
    search_fields = ["id"]
    search_help_text = _("A match's id or link, a username, or two for the matches between them.")
    ordering = ["-created_at"]
    # Never `position`, which holds every tile.
    fields = readonly_fields = (
        "status",
        "kind",
        "rated",
        "length",
        "rules_in_force",
        "started",
        "ended",
    )
    tools = [ABORT, VOID]
    started = time_column("created_at", _("started"))
    ended = time_column("ended_at", _("ended"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        voids = RatingChange.objects.filter(match_id=OuterRef("pk"), kind=RatingChange.Kind.VOID)
        return with_players(super().get_queryset(request).annotate(is_void=Exists(voids)))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        for term in search_term.split()[:4]:
            users = User.named(term)
            if not users.exists():
                users = User.objects.filter(username__icontains=term)
            seated = Seat.objects.filter(user__in=users).values("match")
            queryset = queryset.filter(Q(pk__in=term.split("/")) | Q(pk__in=seated))
        return queryset, False

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("<str:object_id>/record/", guarded(self.record_view), name="match_record"),
            *super().get_urls(),
        ]

    def people_in(self, row: Match) -> list[User]:
        return [seat.user for seat in row.seat_list if seat.user]

    def details(self, request: HttpRequest, row: Match) -> dict[str, Any]:
        moderator = moderator_of(request)
        changes = RatingChange.objects.filter(match_id=row.id).select_related("rating__user")
        return {
            "rounds": [] if row.is_live else _rounds(row),
            "changes": changes.order_by("pk"),
            "reports": reports_for(moderator).filter(match=row).order_by("-pk"),
            "log": log_for(moderator).filter(match=row),
        }

    def record_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        match = self.visible_object(request, object_id)
        if match.is_live:
            raise PermissionDenied(gettext("Nobody may see the record of a live match."))
        disposition = content_disposition_header(True, f"{match.id}.json")
        return JsonResponse(
            record_of(match).to_json(), headers={"Content-Disposition": disposition}
        )

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(seat.marked_name for seat in match.seat_list)

    @admin.display(description=_("Rules in force"))
    def rules_in_force(self, match: Match) -> str:
        return "; ".join(f"{label}: {value}" for label, value in match.rules_in_words) or "-"

    @admin.display(description=_("status"))
    def status(self, match: Any) -> str:
        phase = gettext("Voided") if match.is_void else match.get_phase_display()
        return f"{phase}: {match.get_end_reason_display()}" if match.end_reason else str(phase)


def _rounds(match: Match) -> list[dict[str, Any]]:
    """Each round's deal, and its moves with who made them and when."""
    moves = list(match.moves.order_by("version"))
    return [
        {
            "hands": list(zip(match.seat_list, played.deal.hands, strict=True)),
            "pile": played.deal.pile,
            "moves": [(match.seat_list[move.seat], move) for move in moves if move.round == number],
        }
        for number, played in enumerate(record_of(match).rounds, 1)
    ]
