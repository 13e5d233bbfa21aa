"""Allow-lists: a field that isn't named here never leaves the site."""

from typing import Any

from rest_framework import serializers

from dominoes_site.players.queries import RATED_TITLES, Played
from games.models import EndReason, Seat
from games.titles import Title
from ratings.api.paging import PageQuery
from ratings.api.serializers import StandingSerializer
from ratings.models import Outcome


class HistoryQuery(PageQuery):
    game = serializers.ChoiceField(list(RATED_TITLES), required=False, help_text="One game alone.")


class GameSerializer(serializers.Serializer[Title]):
    key = serializers.CharField()
    name = serializers.CharField()
    summary = serializers.CharField()
    seats = serializers.IntegerField()
    rated = serializers.BooleanField(help_text="Only a rated game has leaderboards.")
    lengths = serializers.SerializerMethodField()

    def get_lengths(self, title: Title) -> list[str]:
        return [key for key, _name in title.lengths]


class PlayerRatingSerializer(StandingSerializer):
    game = serializers.CharField(source="rating.game")
    rank = serializers.IntegerField(allow_null=True, help_text="By Elo. Null while banned.")
    peak = serializers.IntegerField(source="rating.peak")
    trophies_to_next_tier = serializers.IntegerField(
        source="rating.promotion.missing", allow_null=True, help_text="Null in the top tier."
    )


class PlayerSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="player.username")
    joined = serializers.DateField(help_text="In UTC.")
    banned = serializers.BooleanField()
    wins = serializers.IntegerField(source="player.wins")
    losses = serializers.IntegerField(source="player.losses")
    ratings = PlayerRatingSerializer(many=True, help_text="The games with a rated match.")


class OpponentSerializer(serializers.Serializer[Seat]):
    username = serializers.SerializerMethodField(help_text="Null for a closed account.")
    rating = serializers.IntegerField(source="elo", help_text="Elo before the match.")

    def get_username(self, seat: Seat) -> str | None:
        return seat.user.username if seat.user and seat.user.has_profile else None


class RatedMatchSerializer(serializers.Serializer[Played]):
    id = serializers.CharField(source="match.id")
    game = serializers.CharField(source="match.game")
    length = serializers.CharField(source="match.length", help_text="Empty for Duel.")
    ended_at = serializers.DateTimeField(source="match.ended_at")
    end_reason = serializers.ChoiceField(EndReason.choices, source="match.end_reason")
    outcome = serializers.ChoiceField(Outcome.choices, source="seat.outcome")
    voided = serializers.BooleanField(help_text="A moderator has since reversed the changes.")
    rating_change = serializers.IntegerField(source="seat.elo_change")
    trophies_change = serializers.IntegerField(source="seat.trophies_change")
    opponents = OpponentSerializer(many=True)
