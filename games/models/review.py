from django.db import models

from games.models.match import Seat


class SeatReview(models.Model):
    """A review of one seat's play: first the job, then its result."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    PENDING = (Status.QUEUED, Status.RUNNING)

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="review")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    percent = models.PositiveSmallIntegerField(default=0)
    asked_at = models.DateTimeField()
    #: The job's last sign of life. A crash leaves no other trace than that this stops.
    alive_at = models.DateTimeField(db_index=True)
    #: `games.bots.Review`, in its stored form.
    result = models.JSONField(default=dict, editable=False)

    def __str__(self) -> str:
        return f"Review of seat {self.seat_id}"
