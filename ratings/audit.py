"""Checking every rating and counter against the history that it should be the sum of.

Each check reads in one statement, so a match that ends meanwhile can't pass for drift.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import Count, F, Q

from accounts.models import User
from ratings import elo, hiding, tally
from ratings.models import Outcome, Rating, RatingChange
from ratings.settlement import COUNTERS
from ratings.voiding import peak_of, trophies_of

_TOTALS = ("elo", "peak", "trophies", *COUNTERS.values())
_LINE = (
    "match_id",
    "kind",
    "outcome",
    "elo_change",
    "trophies_change",
    "elo_after",
    "trophies_after",
)


def find_drift() -> list[str]:
    """A sentence for each disagreement with the history. Empty when all is well."""
    checks = (_rating_drift, _account_drift, _one_sided_matches, _tally_drift, _hiding_drift)
    return [problem for check in checks for problem in check()]


def _rating_drift() -> Iterator[str]:
    rows = (
        Rating.objects.annotate(**{name: F(f"changes__{name}") for name in _LINE})
        .annotate(line=F("changes"), username=F("user__username"))
        .order_by("pk", "line")
        .values_list("id", "username", "game", "line", *_TOTALS, *_LINE, named=True)
    )
    for _, group in groupby(rows.iterator(), attrgetter("id")):
        lines = list(group)
        rating = lines[0]
        for problem in _check(rating, [line for line in lines if line.line is not None]):
            yield f"{rating.username} in {rating.game}: {problem}"


def _check(rating: Any, lines: list[Any]) -> Iterator[str]:
    points, trophies = elo.START, 0
    standing: dict[str, Any] = {}
    for line in lines:
        if line.kind == RatingChange.Kind.RESULT:
            standing[line.match_id] = line
        elif line.kind == RatingChange.Kind.VOID and not _reverses(
            line, standing.pop(line.match_id, None)
        ):
            yield f"the void of match {line.match_id} does not reverse its result"
        points += line.elo_change
        trophies += line.trophies_change
        if (line.elo_after, line.trophies_after) != (points, trophies):
            yield (
                f"the {line.kind} of match {line.match_id} ends on {line.elo_after} Elo and "
                f"{line.trophies_after} trophies, but the history gives {points} and {trophies}"
            )
    if trophies != (due := trophies_of(standing.values())):
        yield f"the history ends on {trophies} trophies, but the results that stand give {due}"
    expected = {"elo": points, "peak": peak_of(standing.values()), "trophies": trophies}
    outcomes = Counter(line.outcome for line in standing.values())
    expected |= {counter: outcomes[outcome] for outcome, counter in COUNTERS.items()}
    for name, value in expected.items():
        if getattr(rating, name) != value:
            yield _disagreement(name, getattr(rating, name), value)


def _reverses(void: Any, result: Any) -> bool:
    if result is None:
        return False
    return (void.outcome, void.elo_change) == (result.outcome, -result.elo_change)


def _account_drift() -> Iterator[str]:
    def lines(outcome: Outcome, kind: RatingChange.Kind) -> Count:
        wanted = Q(ratings__changes__outcome=outcome, ratings__changes__kind=kind)
        return Count("ratings__changes", filter=wanted)

    for outcome in (Outcome.WIN, Outcome.LOSS):
        counter = COUNTERS[outcome]
        total = lines(outcome, RatingChange.Kind.RESULT) - lines(outcome, RatingChange.Kind.VOID)
        drifted = User.objects.annotate(total=total).exclude(total=F(counter)).order_by("pk")
        for username, stored, expected in drifted.values_list("username", counter, "total"):
            yield f"{username}'s account: {_disagreement(counter, stored, expected)}"


def _one_sided_matches() -> Iterator[str]:
    """A result or a void is on both sides' histories, however many players a side has."""
    shared = RatingChange.objects.exclude(kind=RatingChange.Kind.CORRECTION)
    lines = {name: Count("pk", filter=Q(outcome=outcome)) for outcome, name in COUNTERS.items()}
    entries = shared.values("match_id", "kind").annotate(**lines)
    whole = Q(wins__gt=0, losses__gt=0, draws=0) | Q(wins=0, losses=0, draws__gt=1)
    for entry in entries.exclude(whole).order_by("match_id", "kind"):
        yield "match {match_id}: its {kind} is not in the histories of both sides".format_map(entry)


def _tally_drift() -> Iterator[str]:
    for (game, column, score), players in sorted(tally.uncounted().items()):
        yield f"the {game} ladder's count of players with {score} {column} is off by {-players:+}"


def _hiding_drift() -> Iterator[str]:
    for rating in hiding.out_of_step():
        yield f"{rating.user.username} in {rating.game}: the ladder and the account's ban differ"


def _disagreement(name: str, stored: int, expected: int) -> str:
    return f"{name} is {stored}, but the history gives {expected}"
