"""Giving a guest a name."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts import guest_names
from accounts.models import User
from lobby import queries
from lobby.services.core import LobbyError


def take_name(player: User, name: str, company: Iterable[User]) -> None:
    """A guest has one name everywhere, so it must be theirs alone here and at their tables."""
    name = name or player.guest_name
    if not (player.is_guest and name):
        return
    fellows = [
        *company,
        *User.objects.filter(places__table__in=queries.tables_of(player)),
        *User.objects.filter(
            seats__match__in=player.seats.filter(match__ended_at=None).values("match")
        ),
    ]
    taken = {
        guest_names.likeness(one.guest_name or one.username) for one in fellows if one != player
    }
    if guest_names.likeness(name) in taken:
        raise LobbyError(_("Someone you are playing with has that name. Choose another."))
    player.guest_name = name
    player.save(update_fields=["guest_name"])
