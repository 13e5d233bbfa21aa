"""What a page asks about its reader's tournaments. The lobby can't import them."""

from collections.abc import Sequence

from django import template
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from accounts.guests import current_player
from accounts.models import User
from accounts.templatetags.players import with_badge
from lobby.tournaments import queries
from lobby.tournaments.models import Tournament, joined

register = template.Library()

MOST_OF_A_KIND = 5


@register.simple_tag(takes_context=True)
def current_tournaments(context: template.RequestContext) -> list[Tournament]:
    """The reader's own unfinished ones, and then those that are listed."""
    player = current_player(context.request)
    own = queries.own_tournaments(player).filter(ended_at=None)[:MOST_OF_A_KIND] if player else []
    return list(dict.fromkeys([*own, *queries.listed(timezone.now())[:MOST_OF_A_KIND]]))


@register.simple_tag(takes_context=True)
def screen_use(context: template.RequestContext, tournament: Tournament) -> str:
    """Whether the big screen is its reader's `own` tab, which calls them, or is for the `wall`.

    An organiser who plays has most likely opened it for the wall, and is asked: `unsaid`.
    """
    player, wall = current_player(context.request), context.request.GET.get("wall")
    if wall == "yes" or not (
        player and queries.playing_in(player).filter(pk=tournament.pk).exists()
    ):
        return "wall"
    return "unsaid" if tournament.is_run_by(player) and wall != "no" else "own"


@register.filter
def with_badges(players: Sequence[User]) -> SafeString:
    """A side's names, with a badge for each guest."""
    names = [with_badge(player.display_name, player.badge) for player in players]
    return mark_safe(joined(names))
