"""What a table's page shows."""

from datetime import datetime
from typing import Any, NamedTuple

import segno
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import guest_names
from accounts.models import User
from games.forms import OptionsForm
from games.models import TURN_SECONDS
from lobby.models import Table


class ShownSeat(NamedTuple):
    number: int
    #: Empty for an empty seat.
    name: str
    #: An empty seat shows its number, counted from 1.
    initial: str
    user_id: int | None
    is_away: bool
    is_host: bool
    #: Counted from 1, where people play in pairs.
    side: int | None
    #: In the matches that this table has played.
    wins: int


def table_context(
    request: HttpRequest, table: Table, player: User | None, now: datetime
) -> dict[str, Any]:
    host, seats = table.host_at(now), _seats(table, now)
    role = "visitor"
    if player and any(seat.user_id == player.pk for seat in seats):
        role = "host" if host and host.user_id == player.pk else "seated"
    link = request.build_absolute_uri(table.get_absolute_url())
    last = table.match
    chosen = {name: str(value).lower() for name, value in table.options.items()}
    return {
        "table": table,
        "player": player,
        "host": host and host.user,
        "seats": seats,
        "role": role,
        "may_arrange": role == "host" and table.is_private and not table.challenged_id,
        "has_choice_of_seats": table.is_private and table.rules.seats > 2,
        "is_anyone_away": any(seat.is_away for seat in seats),
        "longest_name": guest_names.MAX_LENGTH,
        "link": link,
        # Drawn only if the page asks for it.
        "qr_code": lambda: segno.make_qr(link).svg_data_uri(scale=6, light="#fff"),
        "played_last": bool(player and last and last.seat_of(player.pk)),
        "options_form": OptionsForm(table.entry, initial=chosen),
        "turn_choices": TURN_SECONDS,
        "chosen_seconds": table.turn_seconds if table.clocked else None,
    }


def _seats(table: Table, now: datetime) -> list[ShownSeat]:
    places, host = {place.seat: place for place in table.places.all()}, table.host_at(now)
    rules, seats = table.rules, []
    wins = {seat.user_id: seat.wins_so_far for seat in table.match.seat_list} if table.match else {}
    for number in range(rules.seats):
        place, level = places.get(number), table.computers.get(str(number))
        name = place.user.display_name if place else ""
        if level:
            name = _("Computer (%(level)s)") % {"level": table.entry.levels[level]}
        is_paired = rules.has_pairs and table.is_private
        seats.append(
            ShownSeat(
                number,
                name,
                initial=next((char for char in name if char.isalnum()), str(number + 1)).upper(),
                user_id=place.user_id if place else None,
                is_away=bool(place and not place.is_here(now)),
                is_host=place is not None and place == host,
                side=rules.sides.index(rules.side_of(number)) + 1 if is_paired else None,
                wins=wins.get(place.user_id, 0) if place else 0,
            )
        )
    return seats
