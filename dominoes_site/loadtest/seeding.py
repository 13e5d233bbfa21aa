"""Fills the throwaway database. It runs in a process of that site, never in the real one's."""

import json
import random
import secrets
import sys

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import call_command
from django.db import connection, models, transaction
from django.utils import timezone

from accounts.models import User
from dominoes_site.loadtest.plan import Plan
from games.engine import GAMES
from games.models import Kind, Match, Round, Seat, StoredMove, new_id
from games.services import dealing, turns
from games.services.starting import draw_up, start_match
from lobby.models import Place, Table

BATCH = 500


def main() -> None:
    """Read a plan from standard input, and print each match's id and its players' sessions."""
    plan = Plan(**json.load(sys.stdin))
    call_command("migrate", verbosity=0)
    tables = []
    with transaction.atomic():
        _store_history(plan.stored)
        for done in range(0, plan.waiting, BATCH):
            _leave_waiting(min(BATCH, plan.waiting - done))
        # Idle tables forfeit again and again, which at a public one would end their rematches.
        for kind in [Kind.PUBLIC] * plan.matches + [Kind.PRIVATE] * plan.idle:
            match, people = _start(plan.game, plan.length, kind)
            for _ in range(1, plan.from_round):
                _play_round(match)
            tables.append([match.id, [new_session(person) for person in people]])
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    json.dump(tables, sys.stdout)


def _start(game: str, length: str, kind: Kind) -> tuple[Match, list[User]]:
    people = _new_people(GAMES[game].seats)
    return start_match(GAMES[game], length, kind, people, timezone.now()), people


def _new_people(count: int) -> list[User]:
    names = (f"load-{secrets.token_hex(6)}" for _ in range(count))
    return User.objects.bulk_create(
        User(username=name, password=make_password(None)) for name in names
    )


def _leave_waiting(count: int) -> None:
    """So many matches with no clock, and as many invitations, whose players are all away."""
    rules, now = GAMES["duel"], timezone.now()
    pairs = list(zip(_new_people(count), _new_people(count), strict=True))
    matches = [draw_up(rules, "", Kind.PRIVATE, pair, now, clocked=False) for pair in pairs]
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(seat for match in matches for seat in match.seat_list)
    Round.objects.bulk_create(match.next_round for match in matches)
    tables = Table.objects.bulk_create(
        Table(game=rules.key, is_private=True, created_at=now) for _ in pairs
    )
    Place.objects.bulk_create(
        Place(table=table, user=host, is_listed=False, present_until=now)
        for table, (host, _) in zip(tables, pairs, strict=True)
    )


def new_session(user: User) -> str | None:
    session = SessionStore()
    session[SESSION_KEY] = str(user.pk)
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key


def _play_round(match: Match) -> None:
    """Deal and play a round. Only its last move takes the site's own, slower, way."""
    now, moves = timezone.now(), []
    dealing.deal(match, now)
    state = match.state
    while True:
        assert state.turn is not None
        seat, move = state.turn, random.choice(match.rules.legal_moves(state))
        if (after := match.rules.apply(state, move)).turn is None:
            break
        state = after
        match.version += 1
        row = {"version": match.version, "round": state.round, "seat": seat, "text": str(move)}
        moves.append(StoredMove(match=match, played_at=now, **row))
    StoredMove.objects.bulk_create(moves)
    match.set_state(state)
    turns.play(match, match.seat_list[seat], match.version, move, now)


def _store_history(count: int) -> None:
    """Copies of one finished Duel, to give the tables and their indexes some size."""
    if not count:
        return
    match, _ = _start("duel", "", Kind.PUBLIC)
    _play_round(match)
    for done in range(0, count, BATCH):
        ids = [new_id() for _ in range(min(BATCH, count - done))]
        for model in (Match, Seat, Round, StoredMove):
            _copy_rows(model, match.id, ids)


def _copy_rows(model: type[models.Model], original: str, ids: list[str]) -> None:
    key = "id" if model is Match else "match_id"
    rows = list(model._default_manager.filter(**{key: original}).values())
    copies = (model(**row | {"id": None, key: match_id}) for match_id in ids for row in rows)
    model._default_manager.bulk_create(copies, batch_size=BATCH)
