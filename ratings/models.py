from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ratings import elo as elo_formula
from ratings import trophies as trophy_ladder

#: Voiding can take a rating back to no matches at all.
HAS_PLAYED = Q(wins__gt=0) | Q(losses__gt=0) | Q(draws__gt=0)


class Outcome(models.TextChoices):
    WIN = "win", _("Win")
    LOSS = "loss", _("Loss")
    DRAW = "draw", pgettext_lazy("a drawn match", "Draw")


class Rating(models.Model):
    """A player's standing in one game: the sum of its `changes`."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="ratings")
    game = models.CharField(max_length=20)
    elo = models.IntegerField(default=elo_formula.START)
    peak = models.IntegerField(default=elo_formula.START)
    trophies = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    #: Off the ladders until then. See `hiding`.
    hidden_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_rating_a_game")]
        # These order a ladder, and give the scores of those left off it, without reading the table.
        indexes = [
            models.Index(fields=fields, condition=HAS_PLAYED, name=name)
            for name, fields in (
                ("elo_ladder", ["game", "-elo", "user", "hidden_until"]),
                ("trophy_ladder", ["game", "-trophies", "user", "hidden_until"]),
                ("hidden_scores", ["hidden_until", "game", "elo", "trophies"]),
            )
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.game}: {self.elo}"

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def is_provisional(self) -> bool:
        return elo_formula.is_provisional(self.played)

    @property
    def tier(self) -> trophy_ladder.Tier:
        return trophy_ladder.tier(self.trophies)

    @property
    def promotion(self) -> trophy_ladder.Promotion | None:
        return trophy_ladder.promotion(self.trophies)


class RatingChange(models.Model):
    """One line of a rating's history. Lines are only ever added."""

    class Kind(models.TextChoices):
        RESULT = "result", _("Result")
        VOID = "void", _("Voided")
        #: Moves trophies alone, to mend what earlier voids left. It names the latest of them.
        CORRECTION = "correction", _("Correction")

    rating = models.ForeignKey(Rating, models.PROTECT, related_name="changes")
    match_id = models.CharField(max_length=16)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.RESULT)
    outcome = models.CharField(max_length=4, choices=Outcome)
    elo_change = models.IntegerField()
    trophies_change = models.IntegerField()
    elo_after = models.IntegerField()
    trophies_after = models.PositiveIntegerField()
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["match_id", "rating", "kind"], name="settled_and_voided_once"
            )
        ]
        indexes = [models.Index(fields=["rating", "-id"], name="latest_changes")]

    def __str__(self) -> str:
        return f"{self.kind} of {self.match_id}: {self.elo_change:+}"


class ScoreCount(models.Model):
    """Summed, the rows for a score give the number of players who have it. See `tally`."""

    game = models.CharField(max_length=20)
    #: The field of `Rating` that the score is from.
    column = models.CharField(max_length=10)
    score = models.IntegerField()
    players = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["game", "column", "score"], name="counts_by_score")]

    def __str__(self) -> str:
        return f"{self.players:+} with {self.score} {self.column} in {self.game}"
