"""Written only by `lobby.tournaments.services`, under the lock of the tournament's row."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import timing
from games.models import GameChoice, Match, new_id
from lobby.tournaments.swiss.standings import DRAW, LOSS, WIN

FEWEST_SIDES, MOST_SIDES = 3, 128
MOST_ROUNDS = 15
LONGEST_NAME = 60


class Status(models.TextChoices):
    OPEN = "open", _("Open")
    RUNNING = "running", _("Under way")
    FINISHED = "finished", pgettext_lazy("of a tournament", "Finished")
    CANCELLED = "cancelled", _("Cancelled")


UNFINISHED = (Status.OPEN, Status.RUNNING)


class Tournament(GameChoice):
    name = models.CharField(max_length=LONGEST_NAME)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="tournaments_organised"
    )
    #: It is shown in the lobby, and so is for accounts only.
    is_listed = models.BooleanField(default=False)
    round_count = models.PositiveSmallIntegerField()
    #: As announced. With none it starts when the organiser says.
    starts_at = models.DateTimeField(null=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    #: The latest round to have begun, and the latest to have all its results.
    round = models.PositiveSmallIntegerField(default=0)
    rounds_played = models.PositiveSmallIntegerField(default=0)
    #: Empty while a round is in play, and while the next waits for the organiser.
    next_round_at = models.DateTimeField(null=True)
    is_paused = models.BooleanField(default=False)
    #: Who would meet whom in the next round, and a digest of all that this was worked out from.
    lineup = models.JSONField(default=list, blank=True)
    lineup_basis = models.CharField(max_length=64, blank=True)
    #: Raised by every change that its page shows.
    revision = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.id])

    @property
    def side_size(self) -> int:
        return len(self.rules.sides[0])

    @property
    def is_open(self) -> bool:
        return self.status == Status.OPEN

    @property
    def is_over(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def is_between_rounds(self) -> bool:
        return self.status == Status.RUNNING and self.round == self.rounds_played

    @property
    def has_rounds_to_come(self) -> bool:
        return not self.is_over and self.round < self.round_count

    @property
    def takes_entrants(self) -> bool:
        return self.has_rounds_to_come and 2 * self.rounds_played < self.round_count

    @property
    def next_round(self) -> int:
        return self.round + 1

    def is_due(self, now: datetime) -> bool:
        return self.next_round_at is not None and self.next_round_at <= now


class Side(models.Model):
    """One player, or a pair. Half a pair waits for its other half, and is not paired."""

    class Out(models.TextChoices):
        WITHDREW = "withdrew", _("Withdrew")
        ABSENT = "absent", _("Missed two matches")
        REMOVED = "removed", _("Removed")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sides")
    #: The secret of the link by which a partner joins.
    invitation = models.CharField(max_length=16, default=new_id, editable=False)
    #: Why it is paired no more. Empty while it plays on.
    out = models.CharField(max_length=10, choices=Out, blank=True)
    #: Copied from the standings at the end, for profiles.
    final_rank = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        names = [player.display_name for player in self.players]
        if len(names) == 2:
            return gettext("%(one)s & %(other)s") % {"one": names[0], "other": names[1]}
        return "".join(names)

    @property
    def players(self) -> list[User]:
        return [entrant.user for entrant in self.entrants.all()]


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    side = models.ForeignKey(Side, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="entrants")
    entered_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="entered_once")]

    def __str__(self) -> str:
        return self.user.display_name


class Pairing(models.Model):
    """One table of one round, or its bye."""

    class Verdict(models.TextChoices):
        PLAYED = "played", _("Played")
        BYE = "bye", _("Bye")
        NO_SHOW = "no-show", _("No-show")
        FORFEIT = "forfeit", _("Forfeited")
        STOPPED = "stopped", _("Stopped by a moderator")
        ORGANISER = "organiser", _("Set by the organiser")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    round = models.PositiveSmallIntegerField()
    #: Counted from 1 in each round.
    table = models.PositiveSmallIntegerField()
    #: Empty until it can start, and again once a match of guests has been purged.
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="pairing")
    #: Since when its match has been unable to start, because a player is in another.
    held_since = models.DateTimeField(null=True)
    #: How its result came about. Empty until it has one.
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True)

    class Meta:
        ordering = ["round", "table"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "table"], name="paired_once")
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.table}"

    @property
    def held_until(self) -> datetime | None:
        return self.held_since + timing.FIRST_ARRANGED_DEAL if self.held_since else None


class Appearance(models.Model):
    """One side's part in a pairing. No total is stored, so no result can be added in twice."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="appearances")
    side = models.ForeignKey(Side, models.RESTRICT, related_name="appearances")
    #: The pairing's, repeated for the constraint.
    round = models.PositiveSmallIntegerField()
    points = models.FloatField(null=True)
    #: In the match, so far or at its end.
    score = models.IntegerField(default=0)
    was_absent = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["side", "round"], name="one_appearance_a_round"),
            models.CheckConstraint(
                condition=Q(points=None) | Q(points__in=(WIN, DRAW, LOSS)), name="points_of_a_match"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.side} in round {self.round}"
