from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.emblems import Emblem

register = template.Library()


@register.filter
def with_badge(name: str, badge: str) -> SafeString:
    """A player's name, and their `badge` if they have one."""
    if not badge:
        return format_html("{}", name)
    return format_html('<bdi>{}</bdi> <span class="badge name-badge">{}</span>', name, badge)


@register.simple_tag
def emblem(shown: Emblem) -> SafeString:
    """It needs `css/site/emblems.css`."""
    colour = format_html(' data-colour="{}"', shown.colour) if shown.colour else ""
    markup = '<span class="player-emblem" data-emblem="{}"{} aria-hidden="true"></span>'
    return format_html(markup, shown.picture, colour)
