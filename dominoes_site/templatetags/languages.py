from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language

from dominoes_site.languages import catalog
from dominoes_site.languages.choosing import PARAMETER, in_language

register = template.Library()
register.filter(in_language)


@register.simple_tag
def catalog_url() -> str:
    address = in_language(reverse("javascript-catalog"), get_language())
    return f"{address}&v={catalog.version(get_language())}"


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Django's own tag would translate the names, which are there for those who can't read this."""
    return list(settings.LANGUAGES)


@register.filter
def way_back(request: HttpRequest) -> str:
    """Where the switch returns to."""
    found = request.resolver_match
    if request.method == "POST":
        # The accounts' forms answer at their own addresses. Others may have none to ask for.
        if not (found and found.view_name.startswith("account_")):
            return request.headers.get("Referer", reverse("home"))
        onward = request.POST.get("next") or request.GET.get("next")
        return f"{request.path}?{urlencode({'next': onward})}" if onward else request.path
    if not (found and hasattr(found.func, "language_in_address")):
        return request.get_full_path()
    # A language in the address would outweigh the one that is picked.
    path, _, query = request.get_full_path().partition("?")
    kept = [pair for pair in query.split("&") if pair and not pair.startswith(f"{PARAMETER}=")]
    return f"{path}?{'&'.join(kept)}" if kept else path
