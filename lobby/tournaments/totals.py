"""A season's standings. They are added up afresh each time, and so follow every correction."""

from collections import defaultdict
from itertools import combinations, groupby
from operator import itemgetter
from typing import NamedTuple

from accounts import guest_names
from accounts.models import User
from lobby.tournaments import queries
from lobby.tournaments.models import Appearance, Entrant, Merge, Season, Side, Status
from lobby.tournaments.swiss.standings import Merit, Result, Standing, merits, rank


class Total(NamedTuple):
    """One person's line, since partners change from one tournament to the next.

    Its `standing.side` is the id of their first entry.
    """

    standing: Standing
    #: All the players that they have entered as. They go by the first.
    entered_as: list[User]
    #: By the id of each tournament that counts for them.
    points: dict[str, float]

    @property
    def players(self) -> list[User]:
        return self.entered_as[:1]

    @property
    def name(self) -> str:
        return self.entered_as[0].display_name


def totals(season: Season) -> list[Total]:
    """A cancelled tournament counts for nobody, nor does any other for a side that was removed."""
    earned = _merits_of_sides(season)
    entrants = queries.entrants_in(season.pk).exclude(side__out=Side.Out.REMOVED)
    counted = [one for one in entrants.select_related("user") if one.side_id in earned]
    people = {own[0].pk: own for own in _by_person(season, counted)}
    # Two entries that were merged may have been partners, whose points count once.
    sides = {pk: {one.side_id: one.tournament_id for one in own} for pk, own in people.items()}
    sums = {
        pk: Merit(*map(sum, zip(*(earned[side] for side in own), strict=True)))
        for pk, own in sides.items()
    }
    lines = []
    for standing in rank(sums):
        points: dict[str, float] = defaultdict(float)
        for side, tournament_id in sides[standing.side].items():
            points[tournament_id] += earned[side].points
        lines.append(Total(standing, _players_of(people[standing.side]), dict(points)))
    return lines


def namesakes(lines: list[Total]) -> list[tuple[Total, Total]]:
    """Lines that may be one person's: they have one name, and were never in one tournament."""
    by_name = defaultdict(list)
    for line in lines:
        if line.entered_as[0].is_active:
            by_name[guest_names.likeness(line.name)].append(line)
    return [
        (one, other)
        for alike in by_name.values()
        for one, other in combinations(alike, 2)
        if one.points.keys().isdisjoint(other.points)
    ]


def _merits_of_sides(season: Season) -> dict[int, Merit]:
    appearances = list(
        Appearance.objects.filter(pairing__tournament__season=season)
        .exclude(pairing__tournament__status=Status.CANCELLED)
        .order_by("pairing")
        .values_list("pairing", "pairing__verdict", "side", "points", "score")
    )
    decided = (
        [Result(side, points or 0, score) for _, _, side, points, score in its]
        for (_, verdict), its in groupby(appearances, itemgetter(0, 1))
        if verdict
    )
    return merits([side for _, _, side, _, _ in appearances], decided)


def _by_person(season: Season, entrants: list[Entrant]) -> list[list[Entrant]]:
    """A merge names entries and not players, so that it outlasts a guest's signing in."""
    same: dict[int, frozenset[int]] = {}
    merges = Merge.objects.filter(one__tournament__season=season)
    for pair in merges.values_list("one__user", "other__user"):
        person = frozenset(pair).union(*(same.get(user_id, ()) for user_id in pair))
        same |= dict.fromkeys(person, person)
    people = defaultdict(list)
    for entrant in entrants:
        people[same.get(entrant.user_id) or frozenset([entrant.user_id])].append(entrant)
    return list(people.values())


def _players_of(entrants: list[Entrant]) -> list[User]:
    """Open accounts, closed ones and then guests, whose name would give a closed one away."""
    latest_first = dict.fromkeys(entrant.user for entrant in reversed(entrants))
    return sorted(latest_first, key=lambda player: (player.is_guest, not player.is_active))
