"""The page of fair-play evidence, and the part of it that a player's page and a report show."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils import timezone

from accounts.models import User
from dominoes_site.moderation.admin.base import ModerationAdmin, moderator_of
from dominoes_site.moderation.fair_play import comparing, subjects
from dominoes_site.moderation.queries import reports_for
from games.catalogue import CATALOGUE


class FairPlayAdmin(ModerationAdmin[User]):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.fair_play_view)
        return [path("fair-play/", view, name="fair_play"), *super().get_urls()]

    def fair_play_view(self, request: HttpRequest) -> HttpResponse:
        self.require_view_permission(request)
        now = timezone.now()
        groups = {"Reported players": subjects.reported(reports_for(moderator_of(request)))}
        for game in subjects.rated_games():
            groups[f"The top of {CATALOGUE[game].name}"] = subjects.leaders(game, now)
        listed = subjects.ratings().filter(pk__in=set().union(*groups.values()))
        cases = comparing.cases(listed, now)
        tables = {
            title: [case for case in cases if case.rating.pk in ids]
            for title, ids in groups.items()
        }
        context = {"tables": tables, "signs": comparing.SIGNS, "top": subjects.TOP}
        return self.render(request, "admin/moderation/fair_play.html", "Fair play", context)


def evidence_about(player: User, moderator: User) -> dict[str, Any]:
    """What there is, and for a reported player what is still to come."""
    ratings = subjects.ratings().filter(user=player)
    if not subjects.reported(reports_for(moderator).filter(accused=player)):
        ratings = ratings.filter(evidence__isnull=False)
    return {"cases": comparing.cases(ratings, timezone.now()), "signs": comparing.SIGNS}
