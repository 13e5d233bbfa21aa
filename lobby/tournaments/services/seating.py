"""Starting each pairing's match, as soon as its players are free."""

from datetime import datetime

from games.frames import pushes
from games.models import Kind, Seat
from games.services.starting import AlreadyPlayingError, start_match
from games.services.uptime import site_up_since
from lobby.tournaments import queries
from lobby.tournaments.models import Pairing, Side, Tournament
from lobby.tournaments.services import core, results


def seat(tournament_id: str, pairing_id: int, now: datetime) -> None:
    """One pairing to a transaction, so that on SQLite no move waits for a whole round's."""
    with core.locked(tournament_id) as tournament:
        pairing = queries.undecided(tournament).filter(pk=pairing_id, match=None).first()
        if pairing and not tournament.is_over and _try_to_seat(tournament, pairing, now):
            core.save(tournament, now)


def _try_to_seat(tournament: Tournament, pairing: Pairing, now: datetime) -> bool:
    """Whether anything changed."""
    paired = Side.objects.filter(appearances__pairing=pairing).order_by("appearances__pk")
    sides = list(queries.with_players(paired))
    if gone := [at for at, side in enumerate(sides) if not _may_play(side, now)]:
        results.decide_against(pairing, gone, Pairing.Verdict.FORFEIT)
        return True
    engaged = Seat.objects.filter(engaged=True)
    if held := [
        at for at, side in enumerate(sides) if engaged.filter(user__in=side.players).exists()
    ]:
        return _wait_for(pairing, held, now)
    seated = {
        index: player
        for indexes, side in zip(tournament.rules.sides, sides, strict=True)
        for index, player in zip(indexes, side.players, strict=True)
    }
    try:
        pairing.match = start_match(
            tournament.rules,
            tournament.length,
            Kind.ARRANGED,
            [seated[index] for index in sorted(seated)],
            now,
            keep_order=True,
            turn_seconds=tournament.turn_seconds,
        )
    except AlreadyPlayingError:
        # Another match took one of them this instant, which the next try will see.
        return False
    pairing.held_since = None
    pairing.save(update_fields=["match", "held_since"])
    pushes.call_players(pairing.match)
    return True


def _may_play(side: Side, now: datetime) -> bool:
    return not side.out and all(player.may_play(now) for player in side.players)


def _wait_for(pairing: Pairing, held: list[int], now: datetime) -> bool:
    """Whoever is in another match has as long as anyone to be ready, afresh after an outage."""
    if pairing.held_since is None or pairing.held_since < site_up_since(now):
        pairing.held_since = now
        pairing.save(update_fields=["held_since"])
        results.tell_players(pairing)
    elif pairing.held_until and pairing.held_until <= now:
        results.decide_against(pairing, held, Pairing.Verdict.NO_SHOW)
    else:
        return False
    return True
