from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.models import User
from dominoes_site.players import company
from dominoes_site.players.forms import LeaderboardOptions, page_or_404, refuse
from dominoes_site.players.queries import player_or_404, rated_entry_or_404
from games.catalogue import rated_entries
from ratings import elo, trophies
from ratings.ladders import Ladder, Measure

PAGE_SIZE = 25


@require_safe
def leaderboard(request: HttpRequest, game: str) -> HttpResponse:
    entry = rated_entry_or_404(game)
    form = LeaderboardOptions(request)
    if not form.is_valid():
        return refuse(request, form)
    options = form.cleaned_data
    measure = Measure(options["ladder"])
    ladder = Ladder(game, measure, timezone.now())
    context = {
        "entry": entry,
        "entries": rated_entries().values(),
        "measure": measure,
        "measures": list(Measure),
        "tiers": trophies.TIERS,
        "provisional_matches": elo.PROVISIONAL_MATCHES,
        "own_row": ladder.row_of(request.user) if isinstance(request.user, User) else None,
        **(_search(ladder, options["q"]) if options["q"] else _browse(ladder, options)),
    }
    return render(request, "ladders/leaderboard.html", context)


def _search(ladder: Ladder, text: str) -> dict[str, Any]:
    rows = ladder.search(text, PAGE_SIZE)
    may_be_more, ranked = len(rows) == PAGE_SIZE, {row.rating.user_id for row in rows}
    # With a full page, an account that is not among the rows may be on the ladder all the same.
    found = [] if may_be_more else company.search(text, ladder.now)
    return {
        "search": text,
        "rows": rows,
        "sought": None,
        "unranked": [one for one in found if one.pk not in ranked],
        "may_be_more": may_be_more or len(found) == company.MOST_SHOWN,
    }


def _browse(ladder: Ladder, options: dict[str, Any]) -> dict[str, Any]:
    sought = ladder.row_of(player_or_404(options["player"])) if options["player"] else None
    number = ladder.position_of(sought) // PAGE_SIZE + 1 if sought else options["page"]
    page = page_or_404(ladder, PAGE_SIZE, number)
    return {"page": page, "rows": page.object_list, "sought": sought}
