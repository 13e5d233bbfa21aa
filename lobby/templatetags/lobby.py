"""Parts of the lobby that a page holds without its view's help."""

from typing import Any

from django import template

from lobby.views.friends import friends_context

register = template.Library()


@register.inclusion_tag("lobby/_friends_part.html", takes_context=True)
def friends(context: template.RequestContext, with_absent: bool = False) -> dict[str, Any]:
    return friends_context(context.request, with_absent=with_absent)
