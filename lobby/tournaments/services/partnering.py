"""Who makes up each pair: those who entered alone, and three who take turns."""

import random

from accounts.blocks import kept_apart_from
from lobby.tournaments import queries
from lobby.tournaments.crosstable import Crosstable
from lobby.tournaments.models import Entrant, Side, Tournament
from lobby.tournaments.services import lifecycle


def give_partners(tournament: Tournament) -> bool:
    """Join up those who entered alone, and say whether any were.

    Whoever is left over sits out the first round, in case a partner comes, but no later one.
    """
    sides = queries.with_players(tournament.sides.filter(out=""))
    alone = [side for side in sides if side.lacks_partner]
    left_over = _draw_pairs(alone)
    if tournament.round:
        left_over = [side for side in left_over if not _join_a_pair(tournament, side)]
    return len(left_over) < len(alone)


def next_to_play(side: Side) -> list[Entrant]:
    """Of three, the one who has gone longest without sitting out does so."""
    entrants = list(side.entrants.all())
    if not side.takes_turns:
        return entrants

    def last_sat_out(entrant: Entrant) -> int:
        missed = side.appearances.exclude(participations__entrant=entrant)
        return max(missed.values_list("round", flat=True), default=0)

    entrants.remove(min(entrants, key=last_sat_out))
    return entrants


def set_apart(entrant: Entrant) -> Side:
    """Give them a side of their own, so that the rest of theirs can go on."""
    # Whoever leaves has seen the link, and must not come back by it unasked.
    Side.objects.filter(pk=entrant.side_id).update(invitation=Side().invitation)
    entrant.side = Side.objects.create(tournament_id=entrant.tournament_id)
    entrant.save(update_fields=["side"])
    return entrant.side


def _draw_pairs(alone: list[Side]) -> list[Side]:
    """Returns those who are left over. Of an odd number, that is the last to enter."""
    even = len(alone) - len(alone) % 2
    waiting = random.SystemRandom().sample(alone[:even], even) + alone[even:]
    shunned = {side: kept_apart_from(side.players[0]) for side in waiting}
    # Whoever has the fewest possible partners is given one first.
    waiting.sort(key=lambda side: -sum(one.players[0].pk in shunned[side] for one in alone))
    left_over = []
    while waiting:
        side = waiting.pop(0)
        if other := next((one for one in waiting if one.players[0].pk not in shunned[side]), None):
            waiting.remove(other)
            _merge(other, into=side)
            side.is_drawn = True
            side.save(update_fields=["is_drawn"])
        else:
            left_over.append(side)
    return left_over


def _join_a_pair(tournament: Tournament, alone: Side) -> bool:
    """The lowest in the standings, but one that chose each other only if there is no other."""
    shunned = kept_apart_from(alone.players[0])
    pairs = [
        side
        for side, _ in reversed(Crosstable(tournament).rows)
        if not (side.out or side.takes_turns or any(one.pk in shunned for one in side.players))
    ]
    if pairs:
        pair = max(pairs, key=lambda side: side.is_drawn)
        _merge(alone, into=pair)
        lifecycle.give_news(Entrant.objects.filter(side=pair), Entrant.News.TURNS)
    return bool(pairs)


def _merge(alone: Side, into: Side) -> None:
    alone.entrants.update(side=into)
    alone.delete()
