from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import render
from django.urls import resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import (
    OpenApiParameter,
    extend_schema,
    extend_schema_view,
    inline_serializer,
)
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from dominoes_site.api.serializers import (
    GameSerializer,
    HistoryQuery,
    PlayerSerializer,
    RatedMatchSerializer,
)
from dominoes_site.players import queries
from games.titles import TITLES
from ratings.api.base import PublicView
from ratings.api.leaderboards import LeaderboardView
from ratings.api.paging import page_of, paged
from ratings.api.serializers import RatingChangeSerializer

RATED_GAME = OpenApiParameter("game", str, OpenApiParameter.PATH, enum=list(queries.RATED_TITLES))


class Games(PublicView):
    """Every game on the site, rated or not."""

    @extend_schema(
        operation_id="games",
        summary="The games",
        responses=inline_serializer("Games", {"results": GameSerializer(many=True)}),
    )
    def get(self, request: Request) -> Response:
        titles: Any = TITLES.values()
        return Response({"results": GameSerializer(titles, many=True).data})


@extend_schema_view(get=extend_schema(parameters=[RATED_GAME]))
class Leaderboard(LeaderboardView):
    games = tuple(queries.RATED_TITLES)


class Player(PublicView):
    """A player's standing in each game. The username may be in any letter case."""

    @extend_schema(operation_id="player", summary="A player", responses=PlayerSerializer)
    def get(self, request: Request, username: str) -> Response:
        player, now = queries.player_or_404(username), timezone.now()
        profile = {
            "player": player,
            "joined": player.date_joined.date(),
            "banned": player.is_banned(now),
            "ratings": [each for each in queries.standings_of(player, now) if each.rating.played],
        }
        return Response(PlayerSerializer(profile).data)


class RatingHistory(PublicView):
    """Every change to a player's Elo and trophies, newest first."""

    @extend_schema(
        operation_id="rating_history",
        summary="Their rating history",
        parameters=[HistoryQuery],
        responses=page_of(RatingChangeSerializer),
    )
    def get(self, request: Request, username: str) -> Response:
        options = self.options_from(HistoryQuery)
        changes = queries.changes_of(queries.player_or_404(username), options.get("game"))
        return paged(request, options, changes, RatingChangeSerializer)


class RatedMatches(PublicView):
    """A player's finished rated matches, newest first."""

    @extend_schema(
        operation_id="rated_matches",
        summary="Their rated matches",
        parameters=[HistoryQuery],
        responses=page_of(RatedMatchSerializer),
    )
    def get(self, request: Request, username: str) -> Response:
        options = self.options_from(HistoryQuery)
        seats = queries.rated_seats_of(queries.player_or_404(username), options.get("game"))
        return paged(request, options, seats, RatedMatchSerializer, queries.as_played)


@extend_schema(exclude=True)
class Index(PublicView):
    def get(self, request: Request) -> Response:
        names = ("games", "schema", "docs")
        return Response({n: request.build_absolute_uri(reverse(f"api_{n}")) for n in names})


@extend_schema(exclude=True)
class Schema(PublicView):
    def get(self, request: Request) -> Response:
        return Response(SchemaGenerator().get_schema(public=True))


@extend_schema(exclude=True)
class Unknown(PublicView):
    """Takes every other address under the API, by any method."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Since this view matches everything, Django's own APPEND_SLASH never gets its turn.
        if resolve(request.path_info + "/").url_name != "api_unknown":
            return HttpResponsePermanentRedirect(request.get_full_path(force_append_slash=True))
        return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        raise NotFound(
            _("No such route. They are listed at %(url)s") % {"url": reverse("api_docs")}
        )


@extend_schema(exclude=True)
class Docs(PublicView):
    """The one HTML page here. By any other method than GET it answers as the API does."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Past DRF, which would hide who is signed in from the page's header, and cache it.
        if request.method in ("GET", "HEAD"):
            return self.get(request)
        return super().dispatch(request, *args, **kwargs)

    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, "api/docs.html")
