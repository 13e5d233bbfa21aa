from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.follows import friends_of
from accounts.models import User
from dominoes_site.players import company, learning, queries
from dominoes_site.players.chart import Chart
from dominoes_site.players.forms import ProfileOptions, page_or_404, refuse
from games.bots import LEVELS
from games.catalogue.entry import LEVEL_NAMES
from games.queries import live_public_matches
from lobby.friends import locate
from lobby.tournaments.queries import final_ranks
from ratings.models import RatingChange

PAGE_SIZE = 10
CHARTED_CHANGES = 100


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player, now = queries.player_or_404(username), timezone.now()
    form = ProfileOptions(request)
    if not form.is_valid():
        return refuse(request, form)
    visitor = request.user
    is_own = visitor == player
    seats = queries.seats_of(player) if is_own else queries.rated_seats_of(player)
    page = page_or_404(seats.values_list("match_id", "index"), PAGE_SIZE, form.cleaned_data["page"])
    standings, history = queries.standings_of(player, now), queries.as_played(page)
    context = {
        "player": player,
        "is_own": is_own,
        "is_banned": player.is_banned(now),
        "standings": standings,
        "page": page,
        "final_ranks": final_ranks(player)[:PAGE_SIZE],
        "history": history,
        "rows": [(played, None) for played in history],
        **_chart(standings, form.cleaned_data["chart"]),
    }
    if is_own:
        context |= _own(player, history)
    else:
        watchable = live_public_matches().filter(seats__user=player, seats__engaged=True)
        context["live_match"] = None if player.hides_presence else watchable.only("id").first()
        if isinstance(visitor, User):
            context |= _between(visitor, player, now)
    return render(request, "players/profile.html", context)


def _between(visitor: User, player: User, now: datetime) -> dict[str, Any]:
    is_followed = visitor.follows_made.filter(followed=player).exists()
    friends = locate(friends_of(visitor, now).filter(pk=player.pk)) if is_followed else []
    return {
        "is_blocked": visitor.blocks_made.filter(blocked=player).exists(),
        "is_followed": is_followed,
        "follows_visitor": player.follows_made.filter(followed=visitor).exists(),
        "friend": next(iter(friends), None),
        "record": company.record_against(visitor, player),
    }


def _own(player: User, history: list[queries.Played]) -> dict[str, Any]:
    details = learning.details_of(player, [played.match.id for played in history])
    context: dict[str, Any] = {
        "rows": [(played, details.get(played.match.id)) for played in history],
        "practice": learning.practice_record(player),
        "levels": [LEVEL_NAMES[level] for level in LEVELS],
    }
    if len(reviewed := learning.accuracies_of(player)) > 1:
        accuracies, times = zip(*reviewed, strict=True)
        chart = Chart([round(accuracy) for accuracy in accuracies], ceiling=100)
        context["accuracy"] = {"chart": chart, "start": times[0], "end": times[-1]}
    return context


def _chart(standings: list[queries.Standing], game: str) -> dict[str, Any]:
    """The chart of the game asked for, or else of the one most played."""
    played = [standing for standing in standings if standing.rating.played]
    if not played:
        return {}
    shown = max(played, key=lambda each: (each.entry.key == game, each.rating.played))
    of_elo = shown.rating.changes.exclude(kind=RatingChange.Kind.CORRECTION)
    latest = of_elo.order_by("-id")[:CHARTED_CHANGES]
    changes = list(latest.values_list("elo_after", "elo_change", "created_at"))
    if not changes:
        return {}
    ratings, amounts, times = zip(*reversed(changes), strict=True)
    return {
        "chartable": played,
        "charted": shown,
        "chart": Chart([ratings[0] - amounts[0], *ratings]),
        "chart_from": times[0],
        "chart_to": times[-1],
    }
