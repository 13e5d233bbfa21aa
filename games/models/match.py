from datetime import datetime, timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.emblems import Emblem
from games.catalogue import CATALOGUE, game_choices
from games.catalogue.birds import BIRDS, birds_for
from games.catalogue.entry import LEVEL_NAMES, Entry
from games.engine import Leaving, Rules, State
from games.engine.boards import Line
from games.engine.storage import dump_state, load_state
from games.models.history import Round
from ratings.models import Outcome

#: The first is the usual one. A private table may choose another.
TURN_SECONDS = (15, 30, 60)
#: What nobody uses lapses after this long, and never sooner than `NOTICE` after a warning.
KEPT_FOR, NOTICE = timedelta(days=30), timedelta(days=7)


def new_id() -> str:
    """Twelve letters and digits: 71 bits, so a link can't be guessed."""
    return get_random_string(12)


class Kind(models.TextChoices):
    PUBLIC = "public", _("Public")
    PRIVATE = "private", _("Private")
    PRACTICE = "practice", _("Practice")
    #: Somebody else chose who plays whom, and is waiting for the result.
    ARRANGED = "arranged", _("Arranged")


class Phase(models.TextChoices):
    WAITING = "waiting", _("Waiting for a deal")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    ABORTED = "aborted", _("Aborted")


class Pace(models.TextChoices):
    NORMAL = "normal", _("Normal")
    FAST = "fast", _("Fast")


class EndReason(models.TextChoices):
    WENT_OUT = "went-out", _("Went out")
    BLOCKED = "blocked", _("Blocked")
    SCORE = "score", _("On points")
    RESIGNED = "resigned", _("Resigned")
    LEFT = "left", _("Left")
    TIMEOUTS = "timeouts", _("Out of time")
    REMOVED = "removed", _("Player removed")
    NO_SHOW = "no-show", _("No-show")
    OUTAGE = "outage", _("Outage")
    MODERATOR = "moderator", _("Stopped by a moderator")
    IDLE = "idle", _("No move for 30 days")
    CALLED_OFF = "called-off", _("Called off")


class EndDetail(models.TextChoices):
    """What the player did, where one `EndReason` covers several things."""

    BANNED = "banned", _("Ended by a ban")
    CLOSED = "closed", _("Account closed")
    #: Before the first deal, which counts as a no-show.
    RESIGNED = "resigned", _("Resigned before the deal")


class Ruling(models.TextChoices):
    """What was decided about an arranged match, away from its table."""

    CANCELLED = "cancelled"
    REMOVED = "removed"
    WITHDREW = "withdrew"
    #: A result that was set by hand: a win for the first or second side, a draw, or no points.
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    NONE = "none"


class GameChoice(models.Model):
    """A game with its length and options, under an id that is safe to share as a link."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    game = models.CharField(max_length=20, choices=game_choices)
    length = models.CharField(max_length=10, blank=True)
    #: Only those that were chosen.
    options = models.JSONField(default=dict, blank=True)
    clocked = models.BooleanField(default=True)
    turn_seconds = models.PositiveSmallIntegerField(default=TURN_SECONDS[0])
    created_at = models.DateTimeField()

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        raise NotImplementedError

    @property
    def entry(self) -> Entry:
        return CATALOGUE[self.game]

    @cached_property
    def rules(self) -> Rules:
        return self.entry.rules.with_options(self.options)

    @property
    def length_name(self) -> StrOrPromise:
        return self.entry.length_name(self.rules, self.length)

    @property
    def seating_name(self) -> str:
        return self.entry.seating_name(self.rules)

    @property
    def style_name(self) -> StrOrPromise:
        return self.entry.style_name(self.rules, self.length)

    @property
    def has_house_rules(self) -> bool:
        return self.entry.has_house_rules(self.rules, self.length)

    @property
    def particulars(self) -> list[StrOrPromise]:
        return self.entry.particulars(self.rules, self.length)

    @property
    def rules_in_words(self) -> list[tuple[StrOrPromise, StrOrPromise]]:
        return self.entry.in_words(self.rules, self.length)


class Match(GameChoice):
    """It is changed only through `games.services.changes.changing`."""

    LIVE_PHASES = (Phase.WAITING, Phase.PLAYING)

    kind = models.CharField(max_length=10, choices=Kind)
    rated = models.BooleanField(default=False)
    #: It is a rated challenge, or one of its rematches.
    from_challenge = models.BooleanField(default=False, db_default=False)
    #: It is the last of those that its players may have in a day, unless it is aborted.
    uses_up_challenges = models.BooleanField(default=False, db_default=False)
    #: The id of the table or the tournament where it is played, which its rematches share.
    venue = models.CharField(max_length=16, editable=False)
    #: Whoever started a private match from its table.
    host_seat = models.PositiveSmallIntegerField(null=True)
    pace = models.CharField(max_length=10, choices=Pace, default=Pace.NORMAL)
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.WAITING)
    #: The engine's state, secrets and all. The rounds and moves are the truth behind it.
    position = models.TextField(editable=False)
    #: What a move must name. Only a deal, a move or an ending raises it.
    version = models.PositiveIntegerField(default=0)
    #: Raised by every write, presence too. It orders snapshots and guards against races.
    revision = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField()

    #: When the current turn, or the wait for a deal or a rematch, began and when it runs out.
    wait_began_at = models.DateTimeField()
    deadline = models.DateTimeField(null=True)
    #: The next moment at which the server must act.
    due_at = models.DateTimeField(null=True)
    #: An outage took everyone away, and nobody has come back yet.
    interrupted = models.BooleanField(default=False)
    #: When its players were last warned that it would lapse.
    warned_at = models.DateTimeField(null=True)

    ended_at = models.DateTimeField(null=True)
    end_reason = models.CharField(max_length=10, choices=EndReason, blank=True)
    end_detail = models.CharField(max_length=10, choices=EndDetail, blank=True)
    ended_by = models.PositiveSmallIntegerField(null=True, help_text="The seat that forfeited.")
    #: For showing at the table. `ratings` holds the truth.
    voided = models.BooleanField(default=False)
    #: For showing at the table. Whoever arranged the match holds the truth.
    ruling = models.CharField(max_length=10, choices=Ruling, blank=True)
    #: Wins in this run of matches by people who are not counted in this one, by their ids as text.
    bystanders_wins = models.JSONField(default=dict, editable=False)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch_of")

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="match_due"),
            models.Index(fields=["kind"], condition=Q(ended_at=None), name="match_live"),
        ]

    def __str__(self) -> str:
        return f"{self.entry.name} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("games:match", args=[self.id])

    @cached_property
    def state(self) -> State:
        return load_state(self.position)

    def set_state(self, state: State) -> None:
        self.state = state
        self.position = dump_state(state)

    @cached_property
    def seat_list(self) -> list["Seat"]:
        return sorted(self.seats.all(), key=lambda seat: seat.index)

    @cached_property
    def next_round(self) -> Round | None:
        """The round that lies face down. There is always one while the match waits for a deal."""
        return self.rounds.filter(number=self.state.round + 1).first()

    @cached_property
    def connected(self) -> dict[str, int]:
        """The user behind each socket that is open at a seat, by its connection's id."""
        return dict(self.connections.values_list("pk", "user_id"))

    @cached_property
    def to_save(self) -> list[models.Model]:
        """Rows that are written along with the next change to the match, or not at all."""
        return []

    @cached_property
    def to_delete(self) -> list[models.Model]:
        return []

    @property
    def people(self) -> list["Seat"]:
        """The seats that a person is playing."""
        return [seat for seat in self.seat_list if not seat.is_computer]

    @property
    def seats_by_side(self) -> list[list["Seat"]]:
        return [[self.seat_list[index] for index in side] for side in self.rules.sides]

    @property
    def seat_on_turn(self) -> "Seat | None":
        turn = self.state.turn
        return self.seat_list[turn] if self.phase == Phase.PLAYING and turn is not None else None

    @property
    def is_live(self) -> bool:
        return self.phase in self.LIVE_PHASES

    @property
    def is_practice(self) -> bool:
        return self.kind == Kind.PRACTICE

    @property
    def is_private(self) -> bool:
        return self.kind == Kind.PRIVATE

    @property
    def is_arranged(self) -> bool:
        return self.kind == Kind.ARRANGED

    @property
    def waits_for_players(self) -> bool:
        """A private match with no clock waits for its players, however long they are away."""
        return self.is_private and not self.clocked

    @property
    def engages(self) -> bool:
        """Whether being in this match keeps a person from starting another against people."""
        return not (self.is_practice or self.waits_for_players)

    @property
    def leaving(self) -> Leaving:
        return self.rules.leaving(self.rated)

    @property
    def remembers_passes(self) -> bool:
        """Whether the table offers to show what each player passed on."""
        rules = self.rules
        return rules.board_kind == Line.kind and (rules.seats > 2 or not rules.has_drawing)

    @property
    def is_dealt(self) -> bool:
        return self.state.round > 0

    @property
    def lapses_at(self) -> datetime | None:
        """The earliest that it can be aborted or deleted for want of use, once that is near."""
        used_at = self.wait_began_at if self.is_private and self.is_live else self.changed_at
        return self.warned_at + NOTICE if self.warned_at and self.warned_at > used_at else None

    @property
    def offers_rematch(self) -> bool:
        is_last = self.uses_up_challenges and self.phase != Phase.ABORTED
        return not (self.is_live or self.is_arranged or is_last) and len(self.people) > 1

    @property
    def current_round(self) -> int:
        """The round in play, or the one about to be dealt."""
        return self.state.round + (self.phase == Phase.WAITING)

    @property
    def wins_by_person(self) -> dict[int, int]:
        """In this match and the run of matches that led to it, whether or not they sat it out."""
        seated = {seat.user_id: seat.wins_so_far for seat in self.seat_list if seat.user_id}
        return seated | {int(user_id): wins for user_id, wins in self.bystanders_wins.items()}

    def seat_of(self, user_id: int | None) -> "Seat | None":
        return next((s for s in self.seat_list if user_id and s.user_id == user_id), None)


class Seat(models.Model):
    """A person, a computer, or a computer standing in for a person (`user` and `level`)."""

    class Wish(models.TextChoices):
        WANTS = "wants"
        DECLINED = "declined"
        LAPSED = "lapsed"

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats"
    )
    level = models.CharField(max_length=10, blank=True)
    #: The computer is here through no forfeit, and gives way when the seat's owner returns.
    lent = models.BooleanField(default=False)
    #: How often a link to this seat has been used, which everyone at the table is shown.
    link_uses = models.PositiveSmallIntegerField(default=0)
    #: The last round that was dealt before this person came by a link. They see no hand up to it.
    hidden_through = models.PositiveSmallIntegerField(default=0)
    #: The person is playing a live match that `engages` them.
    engaged = models.BooleanField(default=False)

    ready = models.BooleanField(default=False)
    seed = models.CharField(max_length=32, blank=True)
    absent_since = models.DateTimeField(null=True)
    no_show_at = models.DateTimeField(null=True)

    #: Where a match `waits_for_players`: the last version that this person's page has shown them,
    #: and what has been said since, as the `seat` and `phrase` of each.
    seen_version = models.PositiveIntegerField(default=0)
    missed_phrases = models.JSONField(default=list, editable=False)
    #: While they are away, the server makes any only move for them, whatever it gives away.
    plays_only_moves = models.BooleanField(default=False)
    #: The version at which it was last decided whether to notify them.
    notified_version = models.PositiveIntegerField(null=True)

    outcome = models.CharField(max_length=4, choices=Outcome, blank=True)
    #: For showing at the table. `ratings` holds the truth.
    elo = models.IntegerField(null=True)
    provisional = models.BooleanField(default=False)
    trophies = models.PositiveIntegerField(null=True)
    elo_change = models.IntegerField(null=True)
    trophies_change = models.IntegerField(null=True)

    rematch_wish = models.CharField(max_length=10, choices=Wish, blank=True)
    #: The match is over, and this person is waiting at its table for the next.
    waits_at_table = models.BooleanField(default=False)
    #: Wins in the earlier matches of a run of rematches. Null in its first match.
    series_wins = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "index"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_player"),
            models.UniqueConstraint(
                fields=["user"], condition=Q(engaged=True), name="one_live_match_against_people"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_computer(self) -> bool:
        return bool(self.level)

    @property
    def is_bot(self) -> bool:
        return self.user is not None and self.user.is_bot

    @property
    def engages(self) -> bool:
        """Whether playing here makes its owner `engaged`. A bot has `games.bot_limits` instead."""
        return self.user is not None and not self.is_bot and self.match.engages

    def viewpoint(self, round_number: int) -> int | None:
        """What to give `view_for` when showing that round to this seat's person."""
        return None if 0 < round_number <= self.hidden_through else self.index

    @property
    def is_hand_hidden(self) -> bool:
        return self.viewpoint(self.match.state.round) is None

    @property
    def is_played_out(self) -> bool:
        """Whether a computer is finishing a hand that the person in this seat may not see."""
        return self.lent and self.is_hand_hidden and self.match.phase == Phase.PLAYING

    @property
    def may_be_reviewed(self) -> bool:
        return self.match.entry.has_reviews and not self.hidden_through

    @property
    def is_awaited(self) -> bool:
        """Whether the match can't go on until this person moves, or is ready."""
        if self.is_computer:
            return False
        is_dealing = self.match.phase == Phase.WAITING
        return not self.ready if is_dealing else self.match.state.turn == self.index

    @property
    def may_be_reminded(self) -> bool:
        """Whether it is the turn of a person who is not there, and who will be waited for."""
        is_on_turn = self.match.waits_for_players and self is self.match.seat_on_turn
        return is_on_turn and not self.is_computer and self.absent_since is not None

    @property
    def wins_so_far(self) -> int:
        """In this match and the run of rematches that led to it."""
        return (self.series_wins or 0) + (self.outcome == Outcome.WIN and not self.match.voided)

    @property
    def side_scores(self) -> list[int]:
        """One for each side, with this seat's first."""
        sides = sorted(self.match.rules.sides, key=lambda side: self.index not in side)
        return [self.match.state.scores[side[0]] for side in sides]

    @property
    def tiles_held(self) -> int:
        return len(self.match.state.hands[self.index])

    @property
    def name(self) -> str:
        if self.user:
            return self.user.display_name
        return gettext("Computer %(bird)s") % {"bird": BIRDS[self.emblem.picture]}

    @property
    def marked_name(self) -> str:
        return self.user.marked_name if self.user else self.name

    @property
    def badge(self) -> StrOrPromise:
        """What goes beside the name: that it is a guest's or a bot's, or a computer's level."""
        return self.user.badge if self.user else LEVEL_NAMES[self.level]

    @property
    def emblem(self) -> Emblem:
        """Its owner's, even while a computer stands in."""
        if self.user:
            return self.user.emblem
        so_far = self.match.seat_list[: self.index + 1]
        return Emblem(birds_for(seat.level for seat in so_far if seat.user_id is None)[-1])

    @property
    def computer_number(self) -> int | None:
        """Tells a table's computers apart. None if this is the only one."""
        computers = [seat.index for seat in self.match.seat_list if seat.user_id is None]
        return computers.index(self.index) + 1 if len(computers) > 1 else None
