from typing import Any

from django.db.models import QuerySet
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

from dominoes_site.api.base import PublicView
from dominoes_site.api.paging import PagedView
from dominoes_site.api.serializers import (
    GameSerializer,
    HistoryQuery,
    LeaderboardQuery,
    LeaderboardRowSerializer,
    PlayerSerializer,
    RatedMatchSerializer,
    RatingChangeSerializer,
)
from dominoes_site.players import queries
from games.catalogue import CATALOGUE, rated_entries
from ratings.ladders import Ladder, Measure
from ratings.models import RatingChange

RATED_GAME = OpenApiParameter("game", str, OpenApiParameter.PATH, enum=list(rated_entries()))


def _listing(operation_id: str, summary: str, *parameters: Any) -> Any:
    schema = extend_schema(operation_id=operation_id, summary=summary, parameters=[*parameters])
    return extend_schema_view(get=schema)


class Games(PublicView):
    """Every game on the site, rated or not."""

    @extend_schema(
        operation_id="games",
        summary="The games",
        responses=inline_serializer("Games", {"results": GameSerializer(many=True)}),
    )
    def get(self, request: Request) -> Response:
        entries: Any = CATALOGUE.values()
        return Response({"results": GameSerializer(entries, many=True).data})


@_listing("leaderboard", "A leaderboard", LeaderboardQuery, RATED_GAME)
class Leaderboard(PagedView):
    """Everyone with a rated match in the game, best first."""

    query_class = LeaderboardQuery
    serializer_class = LeaderboardRowSerializer

    def get_queryset(self) -> Any:
        game, rated = self.kwargs["game"], rated_entries()
        if game not in rated:
            raise NotFound(_("The rated games are: %(games)s.") % {"games": ", ".join(rated)})
        return Ladder(game, Measure(self.query["ladder"]), timezone.now())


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


@_listing("rating_history", "Their rating history", HistoryQuery)
class RatingHistory(PagedView):
    """Every change to a player's Elo and trophies, newest first."""

    query_class = HistoryQuery
    serializer_class = RatingChangeSerializer

    def get_queryset(self) -> QuerySet[RatingChange]:
        game = self.query.get("game")
        return queries.changes_of(queries.player_or_404(self.kwargs["username"]), game)


@_listing("rated_matches", "Their rated matches", HistoryQuery)
class RatedMatches(PagedView):
    """A player's finished rated matches, newest first."""

    query_class = HistoryQuery
    serializer_class = RatedMatchSerializer

    def get_queryset(self) -> Any:
        game = self.query.get("game")
        seats = queries.rated_seats_of(queries.player_or_404(self.kwargs["username"]), game)
        return seats.values_list("match_id", "index")

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return queries.as_played(super().paginate_queryset(queryset) or [])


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

    is_impersonal = False

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Past DRF, which would hide who is signed in from the page's header, and cache it.
        if request.method in ("GET", "HEAD"):
            return self.get(request)
        return super().dispatch(request, *args, **kwargs)

    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, "api/docs.html")
