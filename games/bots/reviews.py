"""A review of one seat's play, and the form in which it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from math import sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

from games.bots.reasons import Advice, Reason
from games.engine import Move

#: Databases hold this form. Any change to it needs a data migration.
FORMAT = 1


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


@dataclass(frozen=True)
class Judgement:
    """One real choice. `position` indexes the position that it was made in."""

    position: int
    played: Move
    grade: Grade
    #: The winning chance given up. It is 0 unless it stands out from the sampling noise.
    loss: float = 0.0
    #: Given for an inaccuracy, a mistake or a blunder.
    better: Advice | None = None


class Estimate(NamedTuple):
    """A sampled winning chance, with what is needed to tell a difference from noise."""

    #: The mean of each batch of deals. The moves of one position share their deals.
    batches: tuple[float, ...]

    @property
    def chance(self) -> float:
        return fmean(self.batches)

    def beats(self, other: "Estimate", standard_errors: float) -> bool:
        """Whether this move is ahead of another by more than so much sampling noise."""
        gaps = [ours - theirs for ours, theirs in zip(self.batches, other.batches, strict=True)]
        return fmean(gaps) > standard_errors * stdev(gaps) / sqrt(len(gaps))


class Prospect(NamedTuple):
    """What one legal move would have led to."""

    move: Move
    chance: float
    grade: Grade


@dataclass(frozen=True)
class Review:
    seat: int
    #: The seat's chance of the match, from 0 to 1, at each of `games.engine.positions(record)`.
    chances: tuple[float, ...]
    judgements: tuple[Judgement, ...]
    #: From 0 to 100, or None if the seat never had a choice.
    accuracy: float | None
    #: What the seat's hands, and the tiles it had to draw, added to its chance or took away.
    deal_luck: float
    draw_luck: float
    #: Every legal move, the best first, by each position in which the seat had a real choice.
    #: None in a review that was made before these were kept.
    prospects: Mapping[int, tuple[Prospect, ...]] | None = field(default_factory=dict, hash=False)

    @property
    def luck(self) -> float:
        return self.deal_luck + self.draw_luck

    @property
    def cost(self) -> float:
        """The winning chance that the seat's choices gave up."""
        return sum(judgement.loss for judgement in self.judgements)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "seat": self.seat,
            "chances": list(self.chances),
            "judgements": [_dump_judgement(judgement) for judgement in self.judgements],
            "accuracy": self.accuracy,
            "deal_luck": self.deal_luck,
            "draw_luck": self.draw_luck,
            "prospects": self.prospects
            and {
                str(position): [[str(move), chance, grade.value] for move, chance, grade in moves]
                for position, moves in self.prospects.items()
            },
        }

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Review":
        if data.get("format") != FORMAT:
            raise ValueError(f"unknown review format {data.get('format')!r}")
        return Review(
            seat=data["seat"],
            chances=tuple(data["chances"]),
            judgements=tuple(map(_load_judgement, data["judgements"])),
            accuracy=data["accuracy"],
            deal_luck=data["deal_luck"],
            draw_luck=data["draw_luck"],
            prospects=data["prospects"]
            and {
                int(position): tuple(
                    Prospect(Move.parse(move), chance, Grade(grade))
                    for move, chance, grade in moves
                )
                for position, moves in data["prospects"].items()
            },
        )


def _dump_judgement(judgement: Judgement) -> dict[str, Any]:
    better = judgement.better
    return {
        "position": judgement.position,
        "played": str(judgement.played),
        "grade": judgement.grade.value,
        "loss": judgement.loss,
        "better": better
        and {"move": str(better.move), "reason": better.reason.value, "number": better.number},
    }


def _load_judgement(data: dict[str, Any]) -> Judgement:
    better = data["better"]
    return Judgement(
        data["position"],
        Move.parse(data["played"]),
        Grade(data["grade"]),
        data["loss"],
        better and Advice(Move.parse(better["move"]), Reason(better["reason"]), better["number"]),
    )
