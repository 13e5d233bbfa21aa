"""The switch, and the messages that scripts use."""

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.outbox import subscriptions
from dominoes_site.languages.catalog import script, version
from dominoes_site.languages.choosing import impersonal, is_offered, language_in_address, remember


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if not is_offered(language):
        raise BadRequest("That language is not offered.")
    if isinstance(request.user, User):
        request.user.language = language
        request.user.save(update_fields=["language"])
    subscriptions.of_browser(request).update(language=language)
    back = request.POST.get("next") or request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(back, request.get_host(), request.is_secure())
    response = HttpResponseRedirect(back if is_ours else reverse("home"))
    remember(response, language)
    return response


@impersonal
@language_in_address
@require_safe
def catalog(request: HttpRequest) -> HttpResponse:
    """Kept as long as static files are, if asked for under its present version."""
    response = HttpResponse(script(get_language()), content_type="text/javascript; charset=utf-8")
    is_current = request.GET.get("v") == version(get_language())
    patch_cache_control(response, max_age=settings.STATIC_MAX_AGE if is_current else 0)
    return response
