"""ES modules without a bundler, and without a round trip for each level of imports."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine import Rules

register = template.Library()

#: Anchored to the line's start, which leaves out JSDoc's imports of types.
IMPORT = re.compile(r'^(?:import |export \{)[^";]*"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def module_script(entry: str) -> SafeString:
    """The script element for a static module, and a preload hint for all that it imports."""
    return _elements(entry) if settings.DEBUG else _remembered_elements(entry)


@register.simple_tag
def board_script(rules: Rules) -> SafeString:
    """The module of a game's kind of board, to go ahead of whatever draws its tables."""
    return module_script(f"js/boards/{rules.board_kind}/board.js")


def _elements(entry: str) -> SafeString:
    urls = ([static(name)] for name in _imported_by(entry))
    hints = format_html_join("", '<link rel="modulepreload" href="{}">', urls)
    return format_html('<script type="module" src="{}"></script>{}', static(entry), hints)


_remembered_elements = cache(_elements)


def _imported_by(entry: str) -> list[str]:
    modules = [entry]
    for module in modules:
        for relative in IMPORT.findall(_source_of(module)):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))
            if name not in modules:
                modules.append(name)
    return modules[1:]


def _source_of(module: str) -> str:
    path = finders.find(module)
    if path is None:
        raise FileNotFoundError(f"There is no static module {module}.")
    return Path(path).read_text(encoding="utf-8")
