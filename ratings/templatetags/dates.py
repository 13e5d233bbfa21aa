"""Dates that name their zone, until `js/pages/local-dates.js` puts them into the reader's."""

from datetime import datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

FORMATS = {"day": "j M Y e", "month": "M Y e", "moment": "D j M, H:i e", "recent": "j M, H:i e"}


@register.filter(expects_localtime=True)
def readers_date(when: datetime, shows: str = "day") -> SafeString:
    return format_html(
        '<time datetime="{}" data-shows="{}">{}</time>',
        when.isoformat(timespec="seconds"),
        shows,
        date_format(when, FORMATS[shows]),
    )
