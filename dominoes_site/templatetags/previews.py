"""What a chat app shows for a link. Only pages whose addresses are meant to be shared have one."""

from django import template
from django.template import RequestContext
from django.templatetags.static import static

register = template.Library()

#: Of every picture in `static/previews/`, which `tests/tools/previews.py` draws.
WIDTH, HEIGHT = 1200, 630


@register.inclusion_tag("partials/preview.html", takes_context=True)
def preview(
    context: RequestContext, title: str, description: str, picture: str
) -> dict[str, object]:
    """The words must be fit for anyone who has the link, and stay true for as long as a chat."""
    request = context.request
    return {
        "title": title,
        "description": description,
        "url": request.build_absolute_uri(request.path),
        "picture": request.build_absolute_uri(static(f"previews/{picture}.png")),
        "width": WIDTH,
        "height": HEIGHT,
    }
