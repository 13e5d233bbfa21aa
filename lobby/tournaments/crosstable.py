"""All of a tournament's sides and results, read at once, and the standings that they give."""

from collections import defaultdict
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from accounts.models import Block, User
from lobby.tournaments import queries
from lobby.tournaments.models import Appearance, Pairing, Participation, Side, Tournament
from lobby.tournaments.swiss.contenders import Contender, contenders
from lobby.tournaments.swiss.standings import Result, Standing, merits, rank

PODIUM_RANKS = 3


class Meeting(NamedTuple):
    pairing: Pairing
    appearances: list[Appearance]


class Row(NamedTuple):
    side: Side
    standing: Standing

    @property
    def players(self) -> list[User]:
        return self.side.players


class Crosstable:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        # Results before sides: a side that has been paired is never deleted, so none is missed.
        appearances = list(
            Appearance.objects.filter(pairing__tournament=tournament)
            .select_related("pairing")
            .order_by("round", "pairing__table", "pk")
        )
        self.sides = {side.pk: side for side in queries.with_players(tournament.sides.all())}
        for appearance in appearances:
            appearance.side = self.sides[appearance.side_id]
        self.meetings = [
            Meeting(pairing, list(its))
            for pairing, its in groupby(appearances, lambda appearance: appearance.pairing)
        ]

    @cached_property
    def rounds(self) -> list[list[Meeting]]:
        """With who played in each, which the standings do without."""
        parts = defaultdict(list)
        everyones = Participation.objects.filter(entrant__tournament=self.tournament)
        for part in everyones.prefetch_related("entrant__user"):
            parts[part.appearance_id].append(part)
        for meeting in self.meetings:
            for appearance in meeting.appearances:
                appearance.parts = parts[appearance.pk]
        return [list(its) for _, its in groupby(self.meetings, lambda one: one.pairing.round)]

    @property
    def coming(self) -> list[list[Side]]:
        """The next round's tables, in a break. A side may have gone since they were worked out."""
        lineup = self.tournament.lineup if self.tournament.is_between_rounds else []
        playing = {pk: side for pk, side in self.sides.items() if not side.out}
        if not all(pk in playing for table in lineup for pk in table):
            return []
        return [[playing[pk] for pk in table] for table in lineup]

    @cached_property
    def rows(self) -> list[Row]:
        """The standings, of every side that has been paired or is ready to be."""
        paired = {one.side_id for meeting in self.meetings for one in meeting.appearances}
        listed = [
            pk
            for pk, side in self.sides.items()
            if pk in paired or not (side.out or side.lacks_partner)
        ]
        removed = {pk for pk in listed if self.sides[pk].out == Side.Out.REMOVED}
        decided = (
            [Result(one.side_id, one.points or 0, one.score) for one in appearances]
            for pairing, appearances in self.meetings
            if pairing.verdict
        )
        standings = rank(
            merits(listed, decided), listed if self.tournament.is_cancelled else removed
        )
        return [Row(self.sides[standing.side], standing) for standing in standings]

    @property
    def podium(self) -> dict[int, list[Row]]:
        """By rank, since sides can share one. Nobody stands on it without a point."""
        steps = {
            at: [row for row in self.rows if row.standing.rank == at and row.standing.points]
            for at in range(1, PODIUM_RANKS + 1)
        }
        return {at: rows for at, rows in steps.items() if rows}

    @property
    def without_partners(self) -> list[Side]:
        return [side for side in self.sides.values() if side.lacks_partner and not side.out]

    def field(self) -> list[Contender]:
        """The sides that the next round would pair."""
        side_of = {player.pk: pk for pk, side in self.sides.items() for player in side.players}
        blocks = Block.objects.filter(blocker__in=side_of, blocked__in=side_of)
        return contenders(
            [standing for side, standing in self.rows if not side.out],
            ([one.side_id for one in meeting.appearances] for meeting in self.meetings),
            [
                (side_of[one], side_of[other])
                for one, other in blocks.values_list("blocker", "blocked")
            ],
        )
