from django.conf import settings
from django.db import models

from games.models.match import Match


class Process(models.Model):
    """The pulse of one web process, or of the sweep. Its gaps are the site's outages."""

    class Role(models.TextChoices):
        WEB = "web"
        SWEEP = "sweep"

    id = models.CharField(primary_key=True, max_length=16)
    role = models.CharField(max_length=5, choices=Role)
    alive_at = models.DateTimeField()
    up_since = models.DateTimeField()

    class Meta:
        verbose_name_plural = "processes"

    def __str__(self) -> str:
        return f"{self.role} {self.id}"


class Connection(models.Model):
    """A player's open socket. It counts for as long as its process has a pulse."""

    id = models.CharField(primary_key=True, max_length=16)
    process = models.ForeignKey(Process, models.CASCADE, related_name="connections")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="connections")
    #: Set only for the socket of someone who has a seat there.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="connections")
    opened_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.id
