"""Parts of the lobby that a page holds without its view's help."""

from typing import Any

from django import template

from lobby.models import Table
from lobby.views.friends import friends_context, invite_context

register = template.Library()


@register.inclusion_tag("lobby/_friends_part.html", takes_context=True)
def friends(context: template.RequestContext, with_absent: bool = False) -> dict[str, Any]:
    return friends_context(context.request, with_absent=with_absent)


@register.inclusion_tag("lobby/_to_invite.html", takes_context=True)
def friends_to_invite(context: template.RequestContext, table: Table) -> dict[str, Any]:
    return invite_context(context.request, table)
