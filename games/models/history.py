"""What is kept of a match's play: its deals, its moves, and reviews of them."""

from functools import cached_property

from django.db import models

from games.engine import Tile, fair_deal


class Round(models.Model):
    """A deal. All of it is secret but the commitments and, once the round is over, the seeds."""

    match = models.ForeignKey("Match", models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    #: `tile:salt` for each slot. Empty for a round that was stored without commitments.
    face_down = models.TextField(blank=True, editable=False)
    seeds = models.JSONField(default=list, editable=False)
    #: Each seat's hand in turn, then the pile. Empty until the round is dealt.
    dealt = models.TextField(blank=True, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_deal_a_round")]

    def __str__(self) -> str:
        return f"Round {self.number} of {self.match_id}"

    @cached_property
    def slots(self) -> tuple[fair_deal.Slot, ...]:
        pairs = (token.split(":") for token in self.face_down.split())
        return tuple(fair_deal.Slot(Tile.parse(tile), salt) for tile, salt in pairs)

    @cached_property
    def commitments(self) -> list[str]:
        return fair_deal.commitments(self.match_id, self.number, self.slots)

    @property
    def dealt_tiles(self) -> list[Tile]:
        return [Tile.parse(text) for text in self.dealt.split()]


class StoredMove(models.Model):
    match = models.ForeignKey("Match", models.CASCADE, related_name="moves", db_index=False)
    #: The match's version once this move was made.
    version = models.PositiveIntegerField()
    round = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=16)
    by_computer = models.BooleanField(default=False)
    played_at = models.DateTimeField()

    class Meta:
        verbose_name = "move"
        constraints = [
            models.UniqueConstraint(fields=["match", "version"], name="one_move_a_version")
        ]

    def __str__(self) -> str:
        return self.text


class SeatReview(models.Model):
    """A review of one seat's play: first the job, then its result."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    PENDING = (Status.QUEUED, Status.RUNNING)

    seat = models.OneToOneField("Seat", models.CASCADE, primary_key=True, related_name="review")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    percent = models.PositiveSmallIntegerField(default=0)
    asked_at = models.DateTimeField()
    #: The job's last sign of life. A crash leaves no other trace than that this stops.
    alive_at = models.DateTimeField(db_index=True)
    #: `games.bots.Review`, in its stored form.
    result = models.JSONField(default=dict, editable=False)

    def __str__(self) -> str:
        return f"Review of seat {self.seat_id}"
