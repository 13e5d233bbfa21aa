"""Arranging people and matches through the real services."""

import itertools
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from accounts.models import User
from games import store, timing
from games.engine import GAMES, Record
from games.models import Connection, Kind, Phase, Process, Round, new_id
from games.services import cutoffs, dealing, presence, turns
from games.services.changes import changing
from games.services.starting import start_match
from tests.support.playouts import RULE_CASES

PASSWORD = "a long domino chain"
TEST_PROCESS = "tests"

_numbers = itertools.count(1)


def seconds(count):
    return timedelta(seconds=count)


def make_user(username=None, **fields):
    """An account with `PASSWORD`."""
    username = username or f"player{next(_numbers)}"
    return User.objects.create(username=username, password=make_password(PASSWORD), **fields)


def make_guest():
    return make_user(f"guest-{next(_numbers):04}", is_guest=True)


def rule_case(name):
    return Record.from_json(RULE_CASES[name]["record"])


def new_match(game="duel", people=None, *, kind=Kind.PUBLIC, length="quick", now=None, **options):
    """A match that waits for its first deal. People are seated at random: see `user_at`."""
    people = people or [make_user() for _ in range(1 if kind == Kind.PRACTICE else 2)]
    rules = GAMES[game] if isinstance(game, str) else game
    return start_match(rules, length, kind, people, now or timezone.now(), **options)


def user_at(match, seat):
    return User.objects.get(seats__match=match, seats__index=seat)


def reload(match):
    return store.load(match.id)


def keep_site_up(now, since=None):
    """Record that the sweep and a web process are alive at `now`, and have long been."""
    times = {"alive_at": now, "up_since": since or now - timedelta(days=1)}
    for process_id, role in (("sweep", Process.Role.SWEEP), (TEST_PROCESS, Process.Role.WEB)):
        Process.objects.update_or_create(id=process_id, defaults={"role": role, **times})


def connect(match, seat, now, process=TEST_PROCESS):
    """Be present at a seat without a real socket. Needs `keep_site_up`."""
    user_id = match.seat_list[seat].user_id
    connection = Connection(new_id(), process_id=process, user_id=user_id, match_id=match.id)
    cutoffs.note_return(User.objects.get(pk=user_id))
    presence.arrive(connection, now)
    return connection


def deal(match, now=None):
    """Everyone says that they are ready."""
    for seat in match.people:
        dealing.mark_ready(match.id, seat.user_id, now or timezone.now(), None, "")
    return reload(match)


def play_record(match, record, now=None, stop_before=0):
    """Give a waiting match a record's deals and play its moves, but for the last `stop_before`.

    The rounds so dealt have no commitments.
    """
    now = now or timezone.now()
    left = sum(len(played.moves) for played in record.rounds) - stop_before
    with changing(match.id, now) as match:
        for played in record.rounds:
            if left < 0 or (left == 0 and stop_before and match.is_dealt):
                break
            _deal_exactly(match, played.deal, now)
            for number, move in enumerate(played.moves[:left]):
                # The server has already passed for a player who is out.
                if number == len(match.state.events):
                    turns.play(match, match.seat_on_turn, match.version, move, now)
            left -= len(played.moves)
    return reload(match)


def play_randomly(match, rng, now=None, until=lambda match: False):
    """Deal and play legal moves for every seat, until the match ends or `until` says so."""
    now = now or timezone.now()
    with changing(match.id, now) as match:
        while match.is_live and not until(match):
            if match.phase == Phase.WAITING:
                dealing.deal(match, now)
            else:
                move = rng.choice(match.rules.legal_moves(match.state))
                turns.play(match, match.seat_on_turn, match.version, move, now)
    return reload(match)


def _deal_exactly(match, wanted, now):
    before = match.state
    dealing.deal(match, now)
    store.save(match)
    tiles = [*(tile for hand in wanted.hands for tile in hand), *wanted.pile]
    stored = Round.objects.filter(match=match, number=match.state.round)
    stored.update(face_down="", seeds=[], dealt=" ".join(map(str, tiles)))
    match.set_state(match.rules.deal(before, wanted))
    timing.start_wait(match, now)
