"""Whose play is looked at."""

from datetime import datetime

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from dominoes_site.moderation.models import Report
from games.engine import GAMES
from ratings.ladders import Ladder, Measure
from ratings.models import HAS_PLAYED, Rating, RatingChange

TOP = 10
#: The usual range in a game comes from this many of those who have had so many rated matches.
SAMPLE, SAMPLED_FROM = 40, 10


def rated_games() -> list[str]:
    return [key for key, rules in GAMES.items() if rules.rated]


def ratings() -> QuerySet[Rating]:
    """Those of open accounts, each with the id of its `latest_change`."""
    changes = RatingChange.objects.filter(rating=OuterRef("pk")).order_by("-pk")
    played = Rating.objects.filter(HAS_PLAYED, Exists(changes), user__is_active=True)
    return played.annotate(latest_change=Subquery(changes.values("pk")[:1]))


def reported(reports: QuerySet[Report]) -> set[int]:
    """The ids of the ratings of everyone whom one of these is about, if it is open."""
    accused = reports.filter(status=Report.Status.OPEN).values("accused")
    return set(Rating.objects.filter(user__in=accused).values_list("pk", flat=True))


def leaders(game: str, now: datetime) -> set[int]:
    """The ids of the ratings at the top of either of a game's ladders."""
    return {row.rating.pk for measure in Measure for row in Ladder(game, measure, now)[:TOP]}


def sample(game: str, now: datetime) -> set[int]:
    """The ids of ratings that are picked with no regard to skill."""
    listed = Rating.objects.filter(game=game).exclude(hidden_until__gt=now)
    regulars = listed.alias(matches=F("wins") + F("losses") + F("draws"))
    # A shuffle that is the same every time, so that what has been worked out stays of use.
    shuffled = regulars.filter(matches__gte=SAMPLED_FROM).order_by(F("pk") * 40_503 % 65_521, "pk")
    return set(shuffled.values_list("pk", flat=True)[:SAMPLE])
