"""A page's scripts, in as few requests as their bundles allow."""

from functools import cache

from django import template
from django.conf import settings
from django.template import Context
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString

from dominoes_site.web.assets.files import assets
from games.engine import GAMES, Rules

register = template.Library()

SCRIPT = '<script type="module" src="{}"></script>'


@register.simple_tag
def module_script(entry: str) -> SafeString:
    """Runs a static module. While debugging, the browser loads the sources as they are written."""
    return (
        format_html(SCRIPT, f"{settings.STATIC_URL}{entry}") if settings.DEBUG else _bundled(entry)
    )


@register.simple_tag
def board_script(rules: Rules) -> SafeString:
    """The module of a game's kind of board, to go ahead of whatever draws its tables."""
    return module_script(_board_module(rules.board_kind))


@register.simple_tag(takes_context=True)
def fetch_table_ahead(context: Context) -> str:
    """For the head of a page that leads to a match, so that its table opens from the cache."""
    if settings.DEBUG or context["request"].headers.get("Save-Data", "").lower() == "on":
        return ""
    return json_script(_table_files(), "table-files") + module_script("js/pages/table-ahead.js")


@cache
def _bundled(entry: str) -> SafeString:
    """A browser fetches and runs a bundle once, however many elements name it."""
    *others, own = map(static, assets().bundles_for(entry))
    last = format_html('<script type="module" src="{}" data-module="{}"></script>', own, entry)
    return format_html_join("", SCRIPT, zip(others)) + last


@cache
def _table_files() -> list[str]:
    """What `games/match.html` may load for any game, with what every game needs first."""
    names = ["bundles/css/table.css", *assets().bundles_for("js/live/page.js")]
    for kind in dict.fromkeys(rules.board_kind for rules in GAMES.values()):
        names += [f"css/boards/{kind}.css", *assets().bundles_for(_board_module(kind))]
    names += ["css/pages/notifications.css", "bundles/css/cribbage.css", "bundles/js/cribbage.js"]
    return [static(name) for name in dict.fromkeys(names)]


def _board_module(kind: str) -> str:
    return f"js/boards/{kind}/board.js"
