"""Fills the throwaway database. It runs in a process of that site, never in the real one's."""

import json
import random
import secrets
import sys
from collections.abc import Sequence

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection, models, transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.sessions import SessionStore
from dominoes_site.loadtest.crowds import Gathering
from dominoes_site.loadtest.plan import Plan
from games.engine import GAMES
from games.frames import topics
from games.models import TURN_SECONDS, Kind, Match, Round, Seat, StoredMove, new_id
from games.services import dealing, turns
from games.services.changes import changing
from games.services.dealing import face_down
from games.services.starting import draw_up, start_match
from lobby.models import Booking, Table
from lobby.services.joining import Setup
from lobby.tournaments.models import Pairing, Tournament
from lobby.tournaments.queries import undecided
from lobby.tournaments.services import entering, organising, results, rounds
from lobby.tournaments.swiss.contenders import Contender, Lineup
from lobby.tournaments.swiss.standings import LOSS, WIN

BATCH = 500
ROUNDS_PLAYED = 3


def main() -> None:
    """Read a plan from standard input, and print its matches with their sessions, and its crowd."""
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
                _play_round(match.id)
            tables.append([match.id, [new_session(person) for person in people]])
        gathering = _gather(plan)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    json.dump([tables, gathering], sys.stdout)


def _gather(plan: Plan) -> Gathering:
    changer, reader, *crowd = _new_people(2 + plan.visitors + plan.entrants)
    pages, topic = [reverse("lobby:index"), reverse("company")], topics.LOBBY
    if plan.entrants:
        tournament = _pause_after_some_rounds(changer, crowd)
        pages, topic = [tournament.get_absolute_url()], topics.of_tournament(tournament.pk)
    sessions = list(map(new_session, crowd))
    return Gathering(pages, topic, sessions, new_session(changer), new_session(reader))


def _pause_after_some_rounds(organiser: User, entrants: list[User]) -> Tournament:
    now, setup = timezone.now(), Setup(GAMES["partners"], "quick", TURN_SECONDS[0])
    tournament = organising.make(organiser, "Load", setup, ROUNDS_PLAYED + 1, now)
    for entrant in entrants:
        entering.enter(entrant, tournament.pk, now)
    for _ in range(ROUNDS_PLAYED):
        organising.start(tournament.pk, now)
        rounds.prepare(tournament.pk, _in_order, now)
        rounds.open_round(tournament.pk, now)
        for pairing in undecided(tournament):
            results.decide(pairing, Pairing.Verdict.PLAYED, random.sample([WIN, LOSS], 2))
        organising.pause(tournament.pk, True, now)
    return tournament


def _in_order(field: Sequence[Contender], rounds_to_come: int) -> Lineup:
    ids = [contender.side for contender in field]
    return [ids[at : at + 2] for at in range(0, len(ids), 2)]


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
    Round.objects.bulk_create(map(face_down, matches))
    tables = Table.objects.bulk_create(
        Table(game=rules.key, is_private=True, created_at=now) for _ in pairs
    )
    Booking.objects.bulk_create(
        Booking(table=table, user=host, present_until=now)
        for table, (host, _) in zip(tables, pairs, strict=True)
    )


def new_session(user: User) -> str:
    session = SessionStore()
    session[SESSION_KEY] = str(user.pk)
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.save()
    return str(session.session_key)


def _play_round(match_id: str) -> None:
    now = timezone.now()
    with changing(match_id, now) as match:
        dealing.deal(match, now)
        while seat := match.seat_on_turn:
            move = random.choice(match.rules.legal_moves(match.state))
            turns.play(match, seat, match.version, move, now)


def _store_history(count: int) -> None:
    """Copies of one finished Duel, to give the tables and their indexes some size."""
    if not count:
        return
    match, _ = _start("duel", "", Kind.PUBLIC)
    _play_round(match.id)
    for done in range(0, count, BATCH):
        ids = [new_id() for _ in range(min(BATCH, count - done))]
        for model in (Match, Seat, Round, StoredMove):
            _copy_rows(model, match.id, ids)


def _copy_rows(model: type[models.Model], original: str, ids: list[str]) -> None:
    key = "id" if model is Match else "match_id"
    rows = list(model._default_manager.filter(**{key: original}).values())
    copies = (model(**row | {"id": None, key: match_id}) for match_id in ids for row in rows)
    model._default_manager.bulk_create(copies, batch_size=BATCH)
