from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from games.models import GameChoice, Match


class Table(GameChoice):
    """People gathering for a match. Its host is whoever of them sat down first."""

    class Status(models.TextChoices):
        OPEN = "open"
        STARTED = "started"
        CANCELLED = "cancelled"

    is_private = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="table")

    class Meta:
        indexes = [models.Index(fields=["game"], condition=Q(status="open"), name="table_open")]

    def __str__(self) -> str:
        return f"{self.entry.name} table {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("lobby:table", args=[self.id])

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_rated(self) -> bool:
        return self.rules.can_be_rated and not self.is_private

    @property
    def may_start_early(self) -> bool:
        """With computers in the empty seats, which would cost the others their rated match."""
        return self.entry.has_stand_ins and not self.is_rated

    @property
    def free_seats(self) -> int:
        return self.rules.seats - len(self.places.all())


class Place(models.Model):
    """A person waiting at an open table. It is deleted when they stop waiting."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="places")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="places")
    #: They count as on the site until then. An open socket keeps putting it off.
    present_until = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["user"], name="one_table_at_a_time")]

    def __str__(self) -> str:
        return f"{self.user} at {self.table_id}"
