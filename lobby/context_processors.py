from functools import cache
from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from accounts.guests import current_player
from accounts.standing import ban_notice
from games.queries import live_match_of
from lobby.queries import table_of


def whereabouts(request: HttpRequest) -> dict[str, Any]:
    """What leads a player back to their match or table. Only a page that shows it pays for it."""

    @cache
    def find() -> dict[str, object]:
        # A request that failed before its session was read still gets an error page.
        player = current_player(request) if hasattr(request, "user") else None
        if player is None:
            return {}
        match = live_match_of(player)
        return {
            "match": match,
            "table": None if match else table_of(player),
            "ban": ban_notice(player, timezone.now()),
        }

    return {"whereabouts": find}
