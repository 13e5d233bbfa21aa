from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Match, Seat
from lobby.tournaments.models import LONGEST_NAME, Tournament
from ratings.models import Rating

# Guests and their matches are deleted in time, so nothing here may hold on to one.


class Report(models.Model):
    class Category(models.TextChoices):
        CHEATING = "cheating", _("Cheating")
        FARMING = "farming", _("Losing on purpose, or farming wins")
        STALLING = "stalling", _("Stalling or abandoning matches")
        USERNAME = "username", _("An offensive username")
        OTHER = "other", _("Something else")

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        UPHELD = "upheld", _("Upheld")
        DISMISSED = "dismissed", _("Dismissed")

    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="reports_made"
    )
    accused = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="reports_received"
    )
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="reports")
    category = models.CharField(max_length=10, choices=Category)
    text = models.TextField(blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    created_at = models.DateTimeField()

    class Meta:
        default_permissions = ["view"]
        permissions = [("close_report", "Can uphold and dismiss reports")]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class Action(models.Model):
    """One line of the moderation log: who did what, to whom, and why."""

    class Kind(models.TextChoices):
        BAN = "ban", _("Ban")
        UNBAN = "unban", _("Unban")
        RENAME = "rename", _("Rename")
        RESET = "reset", _("Make a reset link")
        ABORT = "abort", _("Abort")
        VOID = "void", _("Void")
        UPHOLD = "uphold", _("Uphold report")
        DISMISS = "dismiss", _("Dismiss report")
        APPOINT = "appoint", _("Appoint moderator")
        REVOKE = "revoke", _("Revoke moderator")
        RETITLE = "retitle", _("Rename tournament")
        CANCEL = "cancel", _("Cancel tournament")
        WELCOME = "welcome", "Change the welcome"
        INVITE = "invite", "Make an invitation"
        WITHDRAW = "withdraw", "Withdraw an invitation"
        RESCUE = "rescue", "Remove second factors"

    kind = models.CharField(max_length=10, choices=Kind)
    #: Null for what was done from the command line.
    moderator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="actions_taken"
    )
    reason = models.TextField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="actions_received"
    )
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="actions")
    tournament = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="actions")
    report = models.ForeignKey(Report, models.PROTECT, null=True, related_name="actions")
    banned_until = models.DateTimeField(null=True)
    old_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    new_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    created_at = models.DateTimeField()

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = _("log entries")
        default_permissions = ["view"]
        permissions = [
            ("ban_player", "Can ban and unban players"),
            ("rename_player", "Can rename players"),
            ("reset_password", "Can make links that reset players' passwords"),
            ("abort_match", "Can abort live matches"),
            ("void_match", "Can void finished matches"),
            ("moderate_tournament", "Can rename and cancel tournaments"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"


class Welcome(models.Model):
    """What the staff tell visitors, as plain text. There is one row at most."""

    text = models.TextField(blank=True)
    contact = models.TextField(blank=True)

    class Meta:
        default_permissions = ["change"]

    def __str__(self) -> str:
        return "The welcome"

    @classmethod
    def current(cls) -> "Welcome":
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class JudgedSeat(models.Model):
    """The real choices that a person made in one rated match."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    choices = models.PositiveSmallIntegerField(default=0)
    #: How many of them the expert would have made.
    agreed = models.PositiveSmallIntegerField(default=0)
    #: In milliseconds, for those that could be timed.
    times = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Choices at seat {self.seat_id}"


class Evidence(models.Model):
    """One player's fair-play figures in one game."""

    rating = models.OneToOneField(Rating, models.CASCADE, primary_key=True, related_name="evidence")
    #: The id of the rating's latest change when this was worked out.
    through = models.BigIntegerField()
    worked_out_at = models.DateTimeField()
    choices = models.PositiveIntegerField(default=0)
    agreed = models.PositiveIntegerField(default=0)
    timed = models.PositiveIntegerField(default=0)
    #: The gap between the quartiles of their times, over the median.
    spread = models.FloatField(default=0)
    wins = models.PositiveIntegerField(default=0)
    #: The Elo that those wins brought, and the most of it that came from one `opponent`.
    gain = models.IntegerField(default=0)
    gain_from_opponent = models.IntegerField(default=0)
    opponent = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Evidence for rating {self.rating_id}"
