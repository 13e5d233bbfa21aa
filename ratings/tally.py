"""How many players have each score, kept so that finding a rank never counts the players.

A change only adds rows, which no other ending has to wait for. `merge` joins them later.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Sum, Value

from ratings.models import HAS_PLAYED, Rating, ScoreCount

COLUMNS = ("elo", "trophies")
FOLDED_AT_ONCE = 20_000


class Score(NamedTuple):
    game: str
    column: str
    score: int


@contextmanager
def counting(ratings: Iterable[Rating]) -> Iterator[None]:
    """Tally whatever the block does to these ratings. Use it in the transaction that saves them."""
    ratings = list(ratings)
    before = _scores_of(ratings)
    yield
    changes = _scores_of(ratings)
    changes.subtract(before)
    _add(changes)


@transaction.atomic
def merge() -> None:
    """Merge the rows that share a score. Of two folds at once, each takes rows of its own."""
    twins = ScoreCount.objects.filter(**{name: OuterRef(name) for name in Score._fields})
    rows = ScoreCount.objects.filter(Exists(twins.exclude(pk=OuterRef("pk"))))
    taken = list(rows.select_for_update(skip_locked=True).order_by(*Score._fields)[:FOLDED_AT_ONCE])
    ScoreCount.objects.filter(pk__in=[row.pk for row in taken]).delete()
    _add(_totals((row.game, row.column, row.score, row.players) for row in taken))


def uncounted() -> dict[Score, int]:
    """How many more players have each score than the tally says. One statement reads both."""
    played = Rating.objects.filter(HAS_PLAYED)
    true = (played.values_list("game", Value(c), c).annotate(total=Count("*")) for c in COLUMNS)
    tallied = ScoreCount.objects.values_list(*Score._fields).annotate(total=-Sum("players"))
    totals = _totals(tallied.union(*true, all=True))
    return {score: players for score, players in totals.items() if players}


def recount() -> None:
    """Make the tally agree with the ratings. Matches may end meanwhile."""
    _add(uncounted())


def _scores_of(ratings: Iterable[Rating]) -> Counter[Score]:
    played = (rating for rating in ratings if rating.played)
    return Counter(Score(r.game, column, getattr(r, column)) for r in played for column in COLUMNS)


def _totals(rows: Iterable[tuple[str, str, int, int]]) -> Counter[Score]:
    totals: Counter[Score] = Counter()
    for game, column, score, players in rows:
        totals[Score(game, column, score)] += players
    return totals


def _add(changes: Mapping[Score, int]) -> None:
    rows = (ScoreCount(**key._asdict(), players=count) for key, count in changes.items() if count)
    ScoreCount.objects.bulk_create(rows)
