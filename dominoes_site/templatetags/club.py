"""What makes the site a club's own. These are tags, since some pages are drawn with no request."""

from django import template
from django.conf import settings

from dominoes_site.moderation.models import Welcome

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.simple_tag
def get_welcome() -> Welcome:
    return Welcome.current()
