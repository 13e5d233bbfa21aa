"""A tournament's rounds and standings, and a season's, for whoever has its id."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from dominoes_site.api.base import PublicView
from lobby.tournaments.crosstable import Crosstable, Meeting, Row
from lobby.tournaments.models import Pairing, Season, Side, Status, Tournament
from lobby.tournaments.totals import Total, totals


def _names(players: Iterable[User]) -> list[str]:
    return [player.display_name for player in players]


def _points(points: float) -> float:
    return int(points) if points.is_integer() else points


class PairingSerializer(serializers.Serializer[Meeting]):
    table = serializers.IntegerField(source="pairing.table")
    sides = serializers.SerializerMethodField(help_text="Each side's names. One side is a bye.")
    side_ids = serializers.SerializerMethodField()
    match = serializers.CharField(source="pairing.match_id", allow_null=True)
    points = serializers.SerializerMethodField(help_text="Null until the result is in.")
    scores = serializers.SerializerMethodField(help_text="In the match, so far or at its end.")
    verdict = serializers.ChoiceField(
        Pairing.Verdict.choices,
        source="pairing.verdict",
        allow_blank=True,
        help_text="How the result came about. Empty until it is in.",
    )

    def get_sides(self, meeting: Meeting) -> list[list[str]]:
        return [_names(one.players) for one in meeting.appearances]

    def get_side_ids(self, meeting: Meeting) -> list[int]:
        return [one.side_id for one in meeting.appearances]

    def get_points(self, meeting: Meeting) -> list[float] | None:
        return [
            _points(one.points) for one in meeting.appearances if one.points is not None
        ] or None

    def get_scores(self, meeting: Meeting) -> list[int]:
        return [one.score for one in meeting.appearances]


class RankedSerializer(serializers.Serializer[Row | Total]):
    """What the standings of a tournament and of a season have in common."""

    rank = serializers.IntegerField(
        source="standing.rank",
        allow_null=True,
        help_text="Level sides share one. Null if it was removed, or the tournament cancelled.",
    )
    side_id = serializers.IntegerField(source="standing.side")
    names = serializers.SerializerMethodField()
    guests = serializers.SerializerMethodField(help_text="Whether each name is a guest's.")
    points = serializers.SerializerMethodField()
    opponents_points = serializers.SerializerMethodField()
    difference = serializers.IntegerField(
        source="standing.difference", help_text="Points scored less points conceded."
    )

    def get_names(self, row: Row | Total) -> list[str]:
        return _names(row.players)

    def get_guests(self, row: Row | Total) -> list[bool]:
        return [player.is_guest for player in row.players]

    def get_points(self, row: Row | Total) -> float:
        return _points(row.standing.points)

    def get_opponents_points(self, row: Row | Total) -> float:
        return _points(row.standing.opponents_points)


class TournamentStandingSerializer(RankedSerializer):
    out = serializers.ChoiceField(
        Side.Out.choices,
        source="side.out",
        allow_blank=True,
        help_text="Why the side is paired no more. Empty while it plays on.",
    )


class SeasonStandingSerializer(RankedSerializer):
    out = serializers.CharField(default="", help_text="Always empty: nobody is out of a season.")
    tournaments = serializers.DictField(
        source="points",
        child=serializers.FloatField(),
        help_text="Their points in each tournament that counts for them, by its id.",
    )


class TournamentSerializer(serializers.Serializer[Crosstable]):
    name = serializers.CharField(source="tournament.name")
    status = serializers.ChoiceField(Status.choices, source="tournament.status")
    season = serializers.CharField(source="tournament.season_id", allow_null=True)
    game = serializers.CharField(source="tournament.game")
    length = serializers.CharField(source="tournament.length", help_text="Empty for Duel.")
    options = serializers.DictField(source="tournament.options", help_text="Those chosen.")
    turn_seconds = serializers.IntegerField(source="tournament.turn_seconds")
    round_count = serializers.IntegerField(source="tournament.round_count")
    paused = serializers.BooleanField(source="tournament.is_paused")
    next_round_at = serializers.DateTimeField(source="tournament.next_round_at", allow_null=True)
    rounds = serializers.ListField(
        child=PairingSerializer(many=True), help_text="Those paired so far."
    )
    standings = TournamentStandingSerializer(source="rows", many=True)


class SeasonSerializer(serializers.Serializer[dict[str, Any]]):
    name = serializers.CharField()
    tournaments = serializers.ListField(
        child=serializers.CharField(), help_text="Their ids, the earliest first."
    )
    standings = SeasonStandingSerializer(many=True, help_text="One line for each person.")


class TournamentView(PublicView):
    """Its id is the one in its link."""

    fresh_seconds = 2

    @extend_schema(
        operation_id="tournament", summary="A tournament", responses=TournamentSerializer
    )
    def get(self, request: Request, **route: Any) -> Response:
        tournament = Tournament.objects.filter(pk=route["id"]).first()
        if tournament is None:
            raise NotFound(_("There is no such tournament."))
        return Response(TournamentSerializer(Crosstable(tournament)).data)


class SeasonView(PublicView):
    """Its id is the `season` of any of its tournaments."""

    fresh_seconds = TournamentView.fresh_seconds

    @extend_schema(operation_id="season", summary="A season", responses=SeasonSerializer)
    def get(self, request: Request, **route: Any) -> Response:
        season = Season.objects.filter(pk=route["id"]).first()
        if season is None:
            raise NotFound(_("There is no such season."))
        ids = [tournament.pk for tournament in season.in_order]
        told = {"name": str(season), "tournaments": ids, "standings": totals(season)}
        return Response(SeasonSerializer(told).data)
