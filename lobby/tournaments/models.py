"""Written only by `lobby.tournaments.services`, under the lock of the tournament's row."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import timing
from games.models import NOTICE, GameChoice, Match, new_id
from lobby.tournaments.swiss.standings import DRAW, LOSS, WIN

FEWEST_SIDES, MOST_SIDES = 3, 128
MOST_ROUNDS = 15
LONGEST_NAME = 60
MOST_IN_A_SEASON = 100


class Status(models.TextChoices):
    OPEN = "open", _("Open")
    RUNNING = "running", _("Under way")
    FINISHED = "finished", pgettext_lazy("of a tournament", "Finished")
    CANCELLED = "cancelled", _("Cancelled")


UNFINISHED = (Status.OPEN, Status.RUNNING)


def names_of(players: Sequence[User]) -> str:
    return joined([player.display_name for player in players])


def joined(names: Sequence[str]) -> str:
    *first, last = names or [""]
    if not first:
        return last
    return gettext("%(one)s & %(other)s") % {"one": ", ".join(first), "other": last}


class Season(models.Model):
    """A tournament and its repeats. It goes by the name of the latest."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.latest.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:season", args=[self.id])

    @cached_property
    def in_order(self) -> list["Tournament"]:
        return list(self.tournaments.order_by("number"))

    @property
    def latest(self) -> "Tournament":
        return self.in_order[-1]


class Tournament(GameChoice):
    class Cancellation(models.TextChoices):
        ORGANISER = "organiser", _("The organiser cancelled it.")
        MODERATOR = "moderator", _("A moderator cancelled it.")
        ORPHANED = "orphaned", _("Its organiser can no longer run it.")
        LAPSED = "lapsed", _("Nothing happened in it for 30 days.")
        TOO_FEW = "too-few", _("Too few were left to play.")

    name = models.CharField(max_length=LONGEST_NAME)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="tournaments_organised"
    )
    #: May do all that the organiser may, except name a deputy.
    deputy = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournaments_deputised"
    )
    season = models.ForeignKey(Season, models.PROTECT, null=True, related_name="tournaments")
    #: Its place in its season.
    number = models.PositiveSmallIntegerField(default=1)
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
    #: When it was last announced that it would lapse.
    warned_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    cancellation = models.CharField(max_length=10, choices=Cancellation, blank=True)

    class Meta:
        default_permissions = ["view"]
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="repeated_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """The link that was given out for one that is over leads on to its season's next."""
        route = "results" if self.is_over and self.season_id else "tournament"
        return reverse(f"tournaments:{route}", args=[self.id])

    def is_run_by(self, player: User | None) -> bool:
        return player is not None and player.pk in (self.organiser_id, self.deputy_id)

    @property
    def organisers(self) -> list[User]:
        return [self.organiser, self.deputy] if self.deputy else [self.organiser]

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
    def is_cancelled(self) -> bool:
        return self.status == Status.CANCELLED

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

    @property
    def lapses_at(self) -> datetime | None:
        """The earliest that it can be cancelled for want of use, once that is near."""
        warned_at = self.warned_at
        return warned_at + NOTICE if warned_at and warned_at > self.changed_at else None

    def is_due(self, now: datetime) -> bool:
        return self.next_round_at is not None and self.next_round_at <= now


class BarredName(models.Model):
    """A name that a moderator took from a tournament. No other may be given it."""

    name = models.CharField(max_length=LONGEST_NAME)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class Side(models.Model):
    """One player, a pair, or three who take turns as a pair. Half a pair is not paired."""

    class Out(models.TextChoices):
        WITHDREW = "withdrew", _("Withdrew")
        ABSENT = "absent", _("Missed two matches")
        REMOVED = "removed", _("Removed")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sides")
    #: The secret of the link by which a partner joins.
    invitation = models.CharField(max_length=16, default=new_id, editable=False)
    #: Its players were put together by chance, and did not choose each other.
    is_drawn = models.BooleanField(default=False)
    #: Why it is paired no more. Empty while it plays on.
    out = models.CharField(max_length=10, choices=Out, blank=True)
    #: Copied from the standings at the end, for profiles.
    final_rank = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return names_of(self.players)

    @property
    def players(self) -> list[User]:
        return [entrant.user for entrant in self.entrants.all()]

    @property
    def takes_turns(self) -> bool:
        return len(self.players) > self.tournament.side_size

    @property
    def lacks_partner(self) -> bool:
        return len(self.players) < self.tournament.side_size

    @property
    def taken_out_with(self) -> User | None:
        """The player who withdrew or was removed."""
        return next((one.user for one in self.entrants.all() if one.took_side_out), None)


class Entrant(models.Model):
    class News(models.TextChoices):
        ENDED = "ended"
        #: Their side's `out` says how.
        OUT = "out"
        PARTED = "parted"
        RESULT = "result"
        TURNS = "turns"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    side = models.ForeignKey(Side, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="entrants")
    entered_at = models.DateTimeField()
    took_side_out = models.BooleanField(default=False)
    #: The latest thing to concern them, until they have seen the tournament's page.
    news = models.CharField(max_length=10, choices=News, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="entered_once")]

    def __str__(self) -> str:
        return self.user.display_name


class Merge(models.Model):
    """Two entries in a season that are one person's, though they were made as two players."""

    one = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    other = models.ForeignKey(Entrant, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.one} is {self.other}"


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
    #: Empty until it can start, and again once a match of guests has been deleted.
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="pairing")
    #: Since when its match has been unable to start, because a player is in another.
    held_since = models.DateTimeField(null=True)
    #: An outage ended its first match.
    is_restarted = models.BooleanField(default=False)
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

    @property
    def seats(self) -> dict[int, "Participation"]:
        """Who plays in each seat of its match."""
        sides = zip(self.tournament.rules.sides, self.appearances.all(), strict=True)
        return {
            seat: part
            for seats, appearance in sides
            for seat, part in zip(seats, appearance.parts, strict=True)
        }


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

    @cached_property
    def parts(self) -> list["Participation"]:
        return list(self.participations.select_related("entrant__user"))

    @property
    def players(self) -> list[User]:
        return [part.entrant.user for part in self.parts]

    @property
    def names(self) -> str:
        return names_of(self.players)


class Fault(models.TextChoices):
    """How a player forfeited a match."""

    ABSENT = "absent"
    RESIGNED = "resigned"
    LEFT = "left"
    TIMEOUTS = "timeouts"
    WITHDREW = "withdrew"
    REMOVED = "removed"
    #: They were banned, or closed their account.
    BARRED = "barred"


class Participation(models.Model):
    """One entrant's part in an appearance. Of three who take turns, one has none in a match."""

    appearance = models.ForeignKey(Appearance, models.CASCADE, related_name="participations")
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="participations")
    fault = models.CharField(max_length=10, choices=Fault, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["appearance", "entrant"], name="one_part_an_entrant")
        ]

    def __str__(self) -> str:
        return f"{self.entrant} in round {self.appearance.round}"
