from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.crypto import get_random_string


def new_secret() -> str:
    return get_random_string(24)


class SeatLink(models.Model):
    """Lets whoever uses it play in a guest's place, until that guest's own browser is back."""

    #: As in `Match.venue`.
    venue = models.CharField(max_length=16, db_index=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seat_links")
    secret = models.CharField(max_length=32, default=new_secret, unique=True, editable=False)
    #: Empty until it is used, which it can be once.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="seat_links_used"
    )
    used_at = models.DateTimeField(null=True)
    #: The seat was taken back. The link is kept so that its use can still be told of.
    is_ended = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["venue", "owner"], condition=Q(is_ended=False), name="one_link_to_a_seat"
            )
        ]

    def __str__(self) -> str:
        return f"Link to the seat of {self.owner} at {self.venue}"
