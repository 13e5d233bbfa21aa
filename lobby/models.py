from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.engine import Leaving
from games.models import GameChoice, Match

#: How long a challenge or an invite stands, by whether its table has a clock.
STANDS_FOR = {True: timedelta(minutes=10), False: timedelta(days=7)}


class Queue(NamedTuple):
    """What a public table plays. The length is empty for a game that has only one."""

    game: str
    length: str = ""


class Table(GameChoice):
    """People gathering for a match. A private one opens again for each match of theirs."""

    class Status(models.TextChoices):
        OPEN = "open"
        STARTED = "started"
        CANCELLED = "cancelled"
        DECLINED = "declined"

    is_private = models.BooleanField(default=False)
    #: The lobby shows this private table, and only accounts may take its empty seats.
    is_listed = models.BooleanField(default=False, db_default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    #: The latest that was played here.
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="table")
    used_at = models.DateTimeField(default=timezone.now)

    #: Once full it is for the host to start, though with no clock only while they are on the site.
    waits_for_host = models.BooleanField(default=False)
    #: Otherwise the seats are drawn at random.
    has_chosen_seats = models.BooleanField(default=False)
    #: The level of the computer in each seat that has one, by the seat's number as text.
    computers = models.JSONField(default=dict, blank=True)
    #: The ids of those whom the host has taken off the table, so that they can be told.
    removed = models.JSONField(default=list, blank=True)
    #: The one player who may join, if this table is a challenge.
    challenged = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="challenges"
    )
    #: The challenge is to a rated match. It becomes a public table as that starts.
    is_rated_challenge = models.BooleanField(default=False, db_default=False)
    #: The maker of a challenge that was not taken up, until they have seen that.
    to_tell = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="ended_challenges"
    )

    class Meta:
        indexes = [models.Index(fields=["game"], condition=Q(status="open"), name="table_open")]

    def __str__(self) -> str:
        return f"{self.entry.name} table {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("lobby:table", args=[self.id])

    @property
    def queue(self) -> Queue:
        return Queue(self.game, self.length)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_reopened(self) -> bool:
        return self.is_open and self.match_id is not None

    @property
    def is_rated(self) -> bool:
        if not self.is_open and self.match:
            return self.match.rated
        return self.rules.can_be_rated and (self.is_rated_challenge or not self.is_private)

    @property
    def may_start_early(self) -> bool:
        """With computers in the empty seats, which would cost a rated table its rated match."""
        has_stand_ins = self.rules.leaving(rated=False) is Leaving.STAND_IN
        return not self.is_rated and (self.is_private or has_stand_ins)

    @property
    def sitters(self) -> list[int]:
        """The ids of the people here, in the order in which they sat down."""
        return [booking.user_id for booking in self.bookings.all()]

    @property
    def people(self) -> list[User]:
        return [booking.user for booking in self.bookings.all()]

    @property
    def has_bot(self) -> bool:
        return any(person.is_bot for person in self.people)

    @property
    def empty_seats(self) -> list[int]:
        taken = {booking.seat for booking in self.bookings.all()} | set(map(int, self.computers))
        return [seat for seat in range(self.rules.seats) if seat not in taken]

    @property
    def free_seats(self) -> int:
        return len(self.empty_seats)

    @property
    def filled_seats(self) -> int:
        return self.rules.seats - self.free_seats

    def needs_account_of(self, player: User | None) -> bool:
        """A guest who sat down before the table was listed, or challenged a bot, stays welcome."""
        is_sitting = player is not None and player.pk in self.sitters
        if self.is_listed and self.is_open:
            return not is_sitting
        if self.challenged_id:
            return not (is_sitting or self.played_last(player))
        return not self.is_private

    def takes_invites_from(self, player: User) -> bool:
        is_for_anyone = self.is_private and not self.challenged_id
        return is_for_anyone and player.pk in self.sitters and self.free_seats > 0

    def played_last(self, player: User | None) -> bool:
        """Whether they had a seat in the latest match here."""
        return bool(player and self.match and self.match.seat_of(player.pk))

    def sitter_in(self, seat: int) -> str:
        """A person's id or a computer's level, as a form names them. Empty for an empty seat."""
        people = {booking.seat: str(booking.user_id) for booking in self.bookings.all()}
        return people.get(seat) or self.computers.get(str(seat), "")

    def host_at(self, now: datetime) -> "Booking | None":
        """Whoever sat down first. A group that has played before need not wait for them."""
        bookings = list(self.bookings.all())
        here = [booking for booking in bookings if self.match_id and booking.is_here(now)]
        return next(iter(here + bookings), None)

    def linkable_by(self, player: User, now: datetime) -> list["Booking"]:
        """The absent guests to whose seats this player may make a link."""
        bookings, host = list(self.bookings.all()), self.host_at(now)
        if not (self.is_private and host and any(each.user_id == player.pk for each in bookings)):
            return []
        return [
            booking
            for booking in (bookings if host.user_id == player.pk else [host])
            if booking.user.is_guest and booking.user_id != player.pk and not booking.is_here(now)
        ]


class Booking(models.Model):
    """A seat at an open table, kept for as long as a person waits there.

    Someone who would play several games has one at a public table of each, until the first starts.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="bookings")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="bookings")
    seat = models.PositiveSmallIntegerField(default=0)
    #: They would start this public table with computers in its empty seats, and so unrated.
    accepts_computers = models.BooleanField(default=False)
    #: They count as here until then. Any open socket keeps putting it off, except at a reopened
    #: table, where a booking is kept unasked and only the table's own page does.
    present_until = models.DateTimeField()

    class Meta:
        db_table = "lobby_place"
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["table", "user"], name="one_place_at_a_table"),
        ]

    def __str__(self) -> str:
        return f"{self.user} at {self.table_id}"

    @property
    def is_taken_up(self) -> bool:
        """False while it is only kept, unasked, for someone who played the table's last match."""
        last = self.table.match
        return last is None or self.present_until > last.created_at

    def is_here(self, now: datetime) -> bool:
        return self.present_until >= now


class Invite(models.Model):
    """Someone at a private table asks a friend to it. It keeps no seat for them."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="invites")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    friend = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invites")
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["table", "friend"], name="one_invite_to_a_table")
        ]

    def __str__(self) -> str:
        return f"{self.friend} to {self.table_id}"
