from typing import Any

from rest_framework import serializers

from ratings.models import Outcome, RatingChange
from ratings.trophies import TIERS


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
