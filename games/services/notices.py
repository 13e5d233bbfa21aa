"""What someone who is away is told of their private match. It names no tile."""

from datetime import datetime

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.outbox.pushing import Kind, push
from games import timing
from games.models import Match, Seat
from ratings.models import Outcome

RESULTS: dict[str, StrOrPromise] = {
    Outcome.WIN: _("You won your match"),
    Outcome.DRAW: _("Your match was drawn"),
    Outcome.LOSS: _("You lost your match"),
    "": _("Your match was called off"),
}


def notify(match: Match, seat: Seat, now: datetime) -> None:
    """Unless they have seen this position for themselves."""
    is_new = timing.has_never_come(match, seat)
    if seat.user is None or (seat.seen_version >= match.version and not is_new):
        return
    if not match.is_live:
        kind, title = Kind.RESULT, RESULTS[seat.outcome]
    elif seat is match.seat_on_turn and not (seat.is_computer or timing.forced_move_at(match)):
        kind, title = Kind.TURN, _("It’s your turn")
    elif is_new:
        kind, title = Kind.TABLE, _("Your table has started")
    else:
        kind, title = Kind.TURN, _("A round is over. Deal the next?")

    def words() -> tuple[str, str]:
        names = ", ".join(other.marked_name for other in match.seat_list if other is not seat)
        return str(title), _("%(game)s with %(names)s") % {"game": match.entry.name, "names": names}

    url = match.get_absolute_url()
    push(seat.user, kind, tag=f"match-{match.id}", url=url, words=words, now=now)
