from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language

from dominoes_site.languages.choosing import PARAMETER, in_language

register = template.Library()
register.filter(in_language)


@register.simple_tag
def catalog_url() -> str:
    address = in_language(reverse("javascript-catalog"), get_language())
    return f"{address}&v={settings.STATIC_FINGERPRINT}"


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Django's own tag would translate the names, which are there for those who can't read this."""
    return list(settings.LANGUAGES)


@register.filter
def way_back(request: HttpRequest) -> str:
    """Where the switch returns to. The answer to a form has no address that can be asked for."""
    if request.method == "POST":
        return request.headers.get("Referer", reverse("home"))
    path, _, query = request.get_full_path().partition("?")
    kept = [pair for pair in query.split("&") if pair and not pair.startswith(f"{PARAMETER}=")]
    return f"{path}?{'&'.join(kept)}" if kept else path
