from django import template
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.puzzles.shelves import next_midnight

register = template.Library()


@register.simple_tag
def reload_at_midnight() -> SafeString:
    now = timezone.now()
    seconds = int((next_midnight(now) - now).total_seconds()) + 1
    element = '<script type="module" src="{}" data-day-ends-in="{}"></script>'
    return format_html(element, static("js/puzzle/midnight.js"), seconds)
