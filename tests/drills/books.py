"""What the referee can do, in its own process."""

import json
import logging
import sys
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from accounts.models import User
from dominoes_site.loadtest.seeding import new_session
from games import store, timing
from games.engine import GAMES, replay
from games.models import Kind, Match, new_id
from games.queries import record_of
from games.services.changes import changing
from games.services.starting import start_match
from ratings.audit import find_drift
from ratings.models import RatingChange


def answer():
    logging.disable(logging.INFO)
    for line in sys.stdin:
        function, *arguments = json.loads(line)
        result = globals()[function](*arguments)
        connection.close()
        print(json.dumps(result), flush=True)


def start(game, kind):
    """A match between new accounts: its id, and a session key for each person's seat.

    A private one has no clock.
    """
    count = 1 if kind == Kind.PRACTICE else GAMES[game].seats
    people = [User.objects.create(username=new_id()) for _ in range(count)]
    sessions = {person.pk: new_session(person) for person in people}
    match = start_match(
        GAMES[game], "quick", Kind(kind), people, timezone.now(), clocked=kind != Kind.PRIVATE
    )
    return match.id, [sessions[seat.user_id] for seat in match.people]


def hurry(match_ids, seconds):
    """Bring forward the end of a grace period, or else of the turn, to this far from now."""
    for match_id in match_ids:
        now = timezone.now()
        with changing(match_id, now) as match:
            end = now + timedelta(seconds=seconds)
            if absent := [seat for seat in match.people if seat.absent_since]:
                absent[0].absent_since = end - timing.GRACE
            else:
                match.deadline = end


def overdue(match_ids):
    return Match.objects.filter(pk__in=match_ids, due_at__lte=timezone.now()).count()


def drift():
    return find_drift()


def stored(match_id):
    match = store.load(match_id)
    record = record_of(match)
    moves = match.moves.order_by("version").values("version", "round", "seat", "text")
    return {
        "phase": match.phase,
        "reason": match.end_reason,
        "rated": match.rated,
        "moves": list(moves),
        "winners": match.state.winners,
        "outcomes": [seat.outcome for seat in match.seat_list],
        "replays_to_position": replay(record) == match.state,
        "record": record.to_json(),
        "rating_changes": RatingChange.objects.filter(match_id=match_id).count(),
    }


def versions():
    return dict(Match.objects.values_list("pk", "version"))


def accounts(count):
    """A session key for each of so many new accounts, by username."""
    people = [User.objects.create(username=new_id()) for _ in range(count)]
    return {person.username: new_session(person) for person in people}


def arranged_endings():
    """How each match of a tournament ended, by its id."""
    return dict(Match.objects.filter(kind=Kind.ARRANGED).values_list("pk", "end_reason"))
