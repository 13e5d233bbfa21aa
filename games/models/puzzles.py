from django.conf import settings
from django.db import models
from django.utils.translation import pgettext_lazy


class Shelf(models.TextChoices):
    DAILY = "daily", pgettext_lazy("puzzle", "Daily")
    EASY = "easy", pgettext_lazy("puzzle", "Easy")
    MEDIUM = "medium", pgettext_lazy("puzzle", "Medium")
    HARD = "hard", pgettext_lazy("puzzle", "Hard")


class Attempt(models.Model):
    """How far one player has got with one puzzle."""

    class Help(models.IntegerChoices):
        NONE = 0
        COUNT = 1
        MOVE = 2

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts")
    shelf = models.CharField(max_length=10, choices=Shelf)
    number = models.PositiveIntegerField()
    #: Both seats' moves from the puzzle's start, without those that were wrong.
    moves = models.JSONField(default=list)
    #: Each wrong move once, after the number of moves before it: "2 6-4@left".
    wrong_moves = models.JSONField(default=list)
    #: The most help that was taken.
    help = models.PositiveSmallIntegerField(choices=Help, default=Help.NONE)
    solved = models.BooleanField(default=False)
    changed_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "shelf", "number"], name="one_attempt_a_puzzle")
        ]

    def __str__(self) -> str:
        return f"Attempt at {self.shelf} puzzle {self.number}"
