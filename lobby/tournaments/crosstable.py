"""All of a tournament's sides and results, read at once, and the standings that they give."""

from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from accounts.models import Block
from lobby.tournaments import queries
from lobby.tournaments.models import Appearance, Pairing, Side, Tournament
from lobby.tournaments.swiss.contenders import Contender, contenders
from lobby.tournaments.swiss.standings import Result, Standing, rank

PODIUM_RANKS = 3


class Meeting(NamedTuple):
    pairing: Pairing
    appearances: list[Appearance]


class Row(NamedTuple):
    side: Side
    standing: Standing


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
        return [list(its) for _, its in groupby(self.meetings, lambda one: one.pairing.round)]

    @cached_property
    def rows(self) -> list[Row]:
        """The standings, of every side that has been paired or is ready to be."""
        paired = {one.side_id for meeting in self.meetings for one in meeting.appearances}
        ranked = [
            pk
            for pk, side in self.sides.items()
            if pk in paired or (not side.out and len(side.players) == self.tournament.side_size)
        ]
        decided = (
            [Result(one.side_id, one.points or 0, one.score) for one in appearances]
            for pairing, appearances in self.meetings
            if pairing.verdict
        )
        return [Row(self.sides[standing.side], standing) for standing in rank(ranked, decided)]

    @property
    def podium(self) -> dict[int, list[Row]]:
        """By rank, since sides can share one. Nobody stands on it without a point."""
        best = (
            row for row in self.rows if row.standing.rank <= PODIUM_RANKS and row.standing.points
        )
        return {at: list(rows) for at, rows in groupby(best, lambda row: row.standing.rank)}

    @property
    def without_partners(self) -> list[Side]:
        size = self.tournament.side_size
        return [side for side in self.sides.values() if not side.out and len(side.players) < size]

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
