"""Who is on the site, whether the site was up, and what its open pages follow."""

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
    #: When it last had a page that was slow to be answered.
    slow_at = models.DateTimeField(null=True)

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
    #: Since when it has owed the answer to a ping. It is asked only when a deadline is near.
    silent_since = models.DateTimeField(null=True)
    #: Not stored. Its page closed it after being hidden for as long as it takes to be away.
    was_hidden = False
    #: Not stored. Its player is a bot.
    is_bots = False

    def __str__(self) -> str:
        return self.id


class Downtime(models.Model):
    """A long outage. What is kept for 30 days is kept for this much longer."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.began_at} to {self.ended_at}"


class Topic(models.Model):
    """Something that open pages show, such as the lobby or one table."""

    name = models.CharField(primary_key=True, max_length=40)
    #: When it last changed, in milliseconds since 1970.
    revision = models.BigIntegerField()

    def __str__(self) -> str:
        return self.name
