"""What signing in means for the language."""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import translation

from accounts.models import User
from dominoes_site.languages.choosing import browsers_language, is_offered


@receiver(user_logged_in)
def settle_language(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """An account keeps its choice. One that has none takes the choice made in this browser."""
    picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if is_offered(user.language):
        translation.activate(user.language)
    elif is_offered(picked):
        user.language = picked
    user.browser_language = browsers_language(request)
    user.save(update_fields=["language", "browser_language"])
