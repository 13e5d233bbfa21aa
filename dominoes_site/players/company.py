"""Finding other players, and what the reader has had to do with them."""

from collections import Counter
from datetime import datetime

from django.db.models import Count, QuerySet

from accounts.blocks import kept_apart_from
from accounts.models import User, under_a_ban
from dominoes_site.players.queries import as_played, seats_of
from games.catalogue import CATALOGUE
from games.models import Kind
from ratings.ladders import SHORTEST_PART
from ratings.models import Outcome

MOST_SHOWN = 25
RECENT_MATCHES, RECENT_OPPONENTS = 40, 10
#: Two outcomes that say how two players did against each other. With three sides, both can lose.
_DECIDED = {(Outcome.WIN, Outcome.LOSS), (Outcome.LOSS, Outcome.WIN), (Outcome.DRAW, Outcome.DRAW)}


def search(text: str, now: datetime) -> list[User]:
    """Accounts with `text` in their name, and first the one of just that name."""
    lookup = "icontains" if len(text) >= SHORTEST_PART else "istartswith"
    # Sorted afterwards, since the database would read every match of a common text to sort them.
    found = _accounts(now).filter(**{f"username__{lookup}": text})[:MOST_SHOWN]
    if len(found) == MOST_SHOWN:
        found = _accounts(now).filter(pk__in=[one.pk for one in (*User.named(text), *found)])
    in_order = sorted(found, key=lambda one: (len(one.username), one.username.lower()))
    return in_order[:MOST_SHOWN]


def unanswered_followers(player: User, now: datetime) -> QuerySet[User]:
    """The latest of those whom the player does not follow in turn."""
    followers = _accounts(now).filter(follows_made__followed=player)
    latest = followers.order_by("-follows_made__pk")
    return latest.exclude(follows_received__follower=player)[:MOST_SHOWN]


def recent_opponents(player: User, now: datetime) -> list[User]:
    """The latest first."""
    seats = seats_of(player).exclude(match__kind=Kind.PRACTICE).exclude(outcome="")
    history = as_played(seats.values_list("match_id", "index")[:RECENT_MATCHES])
    ids = dict.fromkeys(seat.user_id for played in history for seat in played.opponents)
    met = _accounts(now).exclude(pk__in=kept_apart_from(player)).in_bulk(filter(None, ids))
    return [met[pk] for pk in ids if pk in met][:RECENT_OPPONENTS]


def record_against(player: User, other: User) -> Counter[str]:
    """The player's outcomes against the other, rated or not."""
    shared = player.seats.filter(match__seats__user=other, match__voided=False).exclude(outcome="")
    tallies = shared.values_list(
        *("match__game", "match__options", "index", "outcome"),
        *("match__seats__index", "match__seats__outcome"),
    ).annotate(Count("pk"))
    record: Counter[str] = Counter()
    for game, options, seat, outcome, their_seat, their_outcome, count in tallies:
        are_partners = their_seat in CATALOGUE[game].rules.with_options(options).side_of(seat)
        if not are_partners and (outcome, their_outcome) in _DECIDED:
            record[outcome] += count
    return record


def _accounts(now: datetime) -> QuerySet[User]:
    return User.objects.filter(is_active=True, is_guest=False).exclude(under_a_ban(now))
