"""What the lobby's page shows of tournaments, without the lobby importing them."""

from django import template
from django.utils import timezone

from accounts.guests import current_player
from lobby.tournaments import queries
from lobby.tournaments.models import Tournament

register = template.Library()

MOST_OF_A_KIND = 5


@register.simple_tag(takes_context=True)
def current_tournaments(context: template.RequestContext) -> list[Tournament]:
    """The reader's own unfinished ones, and then those that are listed."""
    player = current_player(context.request)
    own = queries.own_tournaments(player).filter(ended_at=None)[:MOST_OF_A_KIND] if player else []
    return list(dict.fromkeys([*own, *queries.listed(timezone.now())[:MOST_OF_A_KIND]]))
