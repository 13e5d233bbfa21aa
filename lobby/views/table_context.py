"""What a table's page shows."""

from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import guest_names
from accounts.emblems import Emblem
from accounts.models import User
from games.models import TURN_SECONDS, Match
from games.option_fields import as_text
from lobby.models import Table
from lobby.views.sharing import links_context, qr_code
from lobby.waiting import Company, Wait, openings

#: Which bird it will be depends on who else sits down.
COMPUTER = Emblem("robot")


class ShownSeat(NamedTuple):
    number: int
    #: Empty for an empty seat.
    name: str
    badge: str
    emblem: Emblem | None
    user_id: int | None
    #: What a form calls whoever is in it.
    sitter: str
    is_away: bool
    is_host: bool
    #: Counted from 1, where people play in pairs.
    side: int | None
    #: In the matches that this table has played.
    wins: int


def table_context(
    request: HttpRequest, table: Table, seats: list[ShownSeat], player: User | None, now: datetime
) -> dict[str, Any]:
    host = next((seat for seat in seats if seat.is_host), None)
    role = "visitor"
    if player and any(seat.user_id == player.pk for seat in seats):
        role = "host" if host and host.user_id == player.pk else "seated"
    link = request.build_absolute_uri(table.get_absolute_url())
    chosen = {name: as_text(value) for name, value in table.options.items()}
    chosen |= {"length": table.length, "clock": str(table.turn_seconds) if table.clocked else "off"}
    return rules_form_context(table, chosen) | {
        "player": player,
        "host_name": host and host.name,
        "host_badge": host and host.badge,
        "seats": seats,
        "role": role,
        "may_arrange": role == "host" and table.is_private and not table.challenged_id,
        "has_choice_of_seats": table.is_private and table.rules.seats > 2,
        "is_anyone_away": any(seat.is_away for seat in seats),
        "longest_name": guest_names.MAX_LENGTH,
        "link": link,
        # Drawn only if the page asks for it.
        "qr_code": lambda: qr_code(link),
        "played_last": table.played_last(player),
        "tally": lambda: _tally(table.match) if table.match else [],
        "linkable": [booking.user_id for booking in table.linkable_by(player, now)]
        if player
        else [],
        **(links_context(table.pk, player) if table.is_private else {}),
    }


def wait_context(wait: Wait, player: User, now: datetime) -> dict[str, Any]:
    """What someone at public tables is waiting for and, after a while, what could start at once."""
    table, seconds = wait.table, wait.seconds_to_offer(now)
    nearest = None if seconds else Company.of(player, openings(now), now).nearest_to(table)
    has_company = table.filled_seats > 1
    # How they may play with computers.
    offer = ""
    if table.may_start_early and table.sitters[0] == player.pk and has_company:
        offer = "start"
    elif wait.agreed or (has_company and not seconds):
        offer = "agree"
    elif not (seconds or nearest):
        offer = "practice"
    return {
        "games": wait.games,
        "agreed": wait.agreed,
        "seconds_to_offer": seconds,
        "nearest": nearest,
        "offer": offer,
        "practice": wait.tables[0].entry,
    }


def rules_form_context(table: Table, chosen: Mapping[str, object]) -> dict[str, Any]:
    """The host's form for the rules, filled in with `chosen` as it would send them."""
    return {
        "table": table,
        "chosen": chosen,
        "turn_choices": TURN_SECONDS,
        "chosen_seconds": next((s for s in TURN_SECONDS if str(s) == chosen.get("clock")), None),
    }


def fingerprint(
    table: Table, seats: list[ShownSeat], player: User | None, awaited: Mapping[str, object]
) -> str:
    """Changes whenever what the page shows does."""
    last = table.match and (table.match.pk, table.match.is_live)
    facts = (
        seats,
        player and player.pk,
        table.status,
        table.is_listed,
        table.used_at,
        last,
        awaited,
    )
    return sha256(repr(facts).encode()).hexdigest()[:16]


def shown_seats(table: Table, now: datetime) -> list[ShownSeat]:
    bookings, host = (
        {booking.seat: booking for booking in table.bookings.all()},
        table.host_at(now),
    )
    rules, seats = table.rules, []
    wins = table.match.wins_by_person if table.match else {}
    for number in range(rules.seats):
        booking, level = bookings.get(number), table.computers.get(str(number))
        name = booking.user.display_name if booking else ""
        emblem = booking.user.emblem if booking else None
        if level:
            name = _("Computer (%(level)s)") % {"level": table.entry.levels[level]}
            emblem = COMPUTER
        is_paired = rules.has_pairs and table.is_private
        seats.append(
            ShownSeat(
                number,
                name,
                badge=booking.user.badge if booking else "",
                emblem=emblem,
                user_id=booking.user_id if booking else None,
                sitter=table.sitter_in(number),
                is_away=bool(booking and not booking.is_here(now)),
                is_host=booking is not None and booking == host,
                side=rules.sides.index(rules.side_of(number)) + 1 if is_paired else None,
                wins=wins.get(booking.user_id, 0) if booking else 0,
            )
        )
    return seats


def _tally(match: Match) -> list[tuple[str, str, int]]:
    """Each name, badge and wins: those in the latest match, and then anyone who sat it out."""
    wins = match.wins_by_person
    tally = [
        (seat.name, str(seat.badge), wins.pop(seat.user_id) if seat.user_id else seat.wins_so_far)
        for seat in match.seat_list
        if seat.user_id or not match.is_practice
    ]
    others = User.objects.filter(pk__in=[pk for pk, count in wins.items() if count]).order_by("pk")
    return tally + [(user.display_name, user.badge, wins[user.pk]) for user in others]
