from collections.abc import Collection

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from ratings.api.base import PublicView
from ratings.api.paging import PageQuery, page_of, paged
from ratings.api.serializers import LeaderboardRowSerializer
from ratings.ladders import Ladder, Measure


class LeaderboardQuery(PageQuery):
    ladder = serializers.ChoiceField(Measure.choices, default=Measure.RATING.value)


class LeaderboardView(PublicView):
    """Everyone with a rated match in the game, best first."""

    #: The keys of the rated games, which this app has no way to know.
    games: Collection[str] = ()

    @extend_schema(
        operation_id="leaderboard",
        summary="A leaderboard",
        parameters=[LeaderboardQuery],
        responses=page_of(LeaderboardRowSerializer),
    )
    def get(self, request: Request, game: str) -> Response:
        if game not in self.games:
            raise NotFound(_("The rated games are: %(games)s.") % {"games": ", ".join(self.games)})
        options = self.options_from(LeaderboardQuery)
        ladder = Ladder(game, Measure(options["ladder"]), timezone.now())
        return paged(request, options, ladder, LeaderboardRowSerializer)
