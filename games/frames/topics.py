"""The one way to say that a page has changed. `games.sockets.pages` tells whoever has it open."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from typing import TypeVar

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language

from games.models import Kind, Match, Topic

Part = TypeVar("Part")

LOBBY = "lobby"
BOTS = "bots"
#: A player's name or rating can change with no new revision.
SHARED_FOR_SECONDS = 30


def of_player(user_id: int) -> str:
    return f"player.{user_id}"


def of_table(table_id: str) -> str:
    return f"table.{table_id}"


def of_tournament(tournament_id: str) -> str:
    return f"tournament.{tournament_id}"


def of_season(season_id: str) -> str:
    return f"season.{season_id}"


def revision_at(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def changed(*names: str, players: Iterable[int | None] = ()) -> None:
    """It is written after the caller's transaction, so that it adds no lock to those held there."""
    wanted = sorted({*names, *(of_player(user_id) for user_id in players if user_id)})

    def write() -> None:
        revision = revision_at(timezone.now())
        Topic.objects.bulk_create(
            [Topic(name, revision) for name in wanted],
            update_conflicts=True,
            update_fields=["revision"],
            unique_fields=["name"],
        )

    transaction.on_commit(write, robust=True)


def match_changed(match: Match) -> None:
    """It has begun or ended, or someone has given up a seat in it or taken one back."""
    lobby = [LOBBY] if match.kind == Kind.PUBLIC else []
    table = [of_table(match.venue)] if match.is_private else []
    bots = [BOTS] if any(seat.is_bot for seat in match.seat_list) else []
    changed(*lobby, *table, *bots, players=[seat.user_id for seat in match.seat_list])


def bots_changed() -> None:
    """One has come online or gone, which the lobby shows too."""
    changed(BOTS, LOBBY)


def revisions(names: Collection[str]) -> dict[str, int]:
    return dict(Topic.objects.filter(name__in=names).values_list("name", "revision"))


def shared(
    topic: str, revision: int, make: Callable[[], Part], variant: str = "", lag: float = 0
) -> Part:
    """What all readers of a page see alike, made once for each revision and language.

    A costly part may `lag` by some seconds. Whoever gets it out of date is told to ask again.
    """
    key, now = f"shared:{topic}:{variant}:{get_language()}", timezone.now().timestamp()
    kept: tuple[int, float, Part] | None = cache.get(key)
    if kept:
        made_for, made_at, part = kept
        if made_for == revision:
            return part
        if abs(now - made_at) < lag:
            changed(topic)
            return part
        # Or all who ask while it is being made would make it too.
        cache.set(key, (made_for, now, part), SHARED_FOR_SECONDS)
    part = make()
    cache.set(key, (revision, now, part), SHARED_FOR_SECONDS)
    return part


def forget_quiet_topics(since: datetime) -> None:
    Topic.objects.filter(revision__lt=revision_at(since)).delete()
