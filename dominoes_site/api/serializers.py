"""Allow-lists: a field that isn't named here never leaves the site."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from dominoes_site.api.paging import PageQuery
from dominoes_site.players.queries import Played
from games.catalogue import rated_entries
from games.catalogue.entry import Entry
from games.models import EndReason, Seat
from ratings.ladders import Measure
from ratings.models import Outcome, RatingChange
from ratings.trophies import TIERS


class LeaderboardQuery(PageQuery):
    ladder = serializers.ChoiceField(Measure.choices, default=Measure.RATING.value)


class HistoryQuery(PageQuery):
    game = serializers.ChoiceField(
        list(rated_entries()), required=False, help_text="One game alone."
    )


class GameSerializer(serializers.Serializer[Entry]):
    key = serializers.CharField()
    name = serializers.CharField()
    summary = serializers.CharField()
    seats = serializers.IntegerField(source="rules.seats", help_text="With no options.")
    players = serializers.SerializerMethodField(
        help_text="How many can play: each number of seats, and `pairs` for two against two."
    )
    rated = serializers.BooleanField(
        source="rules.rated", help_text="Only a rated game has leaderboards."
    )
    lengths = serializers.SerializerMethodField()

    def get_players(self, entry: Entry) -> list[str]:
        return [seating.key for seating in entry.seatings]

    def get_lengths(self, entry: Entry) -> list[str]:
        return list(entry.lengths)


class StandingSerializer(serializers.Serializer[Any]):
    rating = serializers.IntegerField(source="rating.elo", help_text="Elo.")
    provisional = serializers.BooleanField(source="rating.is_provisional")
    trophies = serializers.IntegerField(source="rating.trophies")
    tier = serializers.ChoiceField([tier.key for tier in TIERS], source="rating.tier.key")
    wins = serializers.IntegerField(source="rating.wins")
    losses = serializers.IntegerField(source="rating.losses")
    draws = serializers.IntegerField(source="rating.draws")


class LeaderboardRowSerializer(StandingSerializer):
    rank = serializers.IntegerField(help_text="Equal scores share a rank.")
    username = serializers.CharField(source="rating.user.username")


class RatingChangeSerializer(serializers.Serializer[RatingChange]):
    game = serializers.CharField(source="rating.game")
    match = serializers.CharField(source="match_id")
    kind = serializers.ChoiceField(
        RatingChange.Kind.choices,
        help_text="A void reverses a result. A correction mends the trophies that voids left.",
    )
    outcome = serializers.ChoiceField(Outcome.choices)
    rating = serializers.IntegerField(source="elo_after", help_text="Elo after the change.")
    rating_change = serializers.IntegerField(source="elo_change")
    trophies = serializers.IntegerField(source="trophies_after")
    trophies_change = serializers.IntegerField()
    at = serializers.DateTimeField(source="created_at")


class PlayerRatingSerializer(StandingSerializer):
    game = serializers.CharField(source="rating.game")
    rank = serializers.IntegerField(allow_null=True, help_text="By Elo. Null while banned.")
    peak = serializers.IntegerField(source="rating.peak")
    trophies_to_next_tier = serializers.IntegerField(
        source="rating.promotion.missing", allow_null=True, help_text="Null in the top tier."
    )


class PlayerSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="player.username")
    bot = serializers.BooleanField(source="player.is_bot", help_text="A program plays it.")
    joined = serializers.DateField(help_text="In UTC.")
    banned = serializers.BooleanField()
    wins = serializers.IntegerField(source="player.wins")
    losses = serializers.IntegerField(source="player.losses")
    ratings = PlayerRatingSerializer(many=True, help_text="The games with a rated match.")


@extend_schema_serializer(component_name="Opponent")
class OtherPlayerSerializer(serializers.Serializer[Seat]):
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
    spared = serializers.BooleanField(
        source="is_spared", help_text="Their partner forfeited, so the loss is not counted."
    )
    voided = serializers.BooleanField(help_text="A moderator has since reversed the changes.")
    rating_change = serializers.IntegerField(source="seat.elo_change")
    trophies_change = serializers.IntegerField(source="seat.trophies_change")
    opponents = OtherPlayerSerializer(many=True)
    partners = OtherPlayerSerializer(many=True, help_text="Empty but in a game between pairs.")
