"""Where a token stands in for a session and a CSRF token. Every other route refuses it."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts import bearer, limits, tokens
from accounts.models import User
from dominoes_site.api.base import PrivateView, PublicView

View = Callable[..., HttpResponseBase]

#: The names of the routes to which a bot's token may post.
BOTS_FORMS = {"lobby:challenge", "lobby:join", "lobby:decline", "lobby:leave"}
#: Where those redirect. A bot that follows is shown what a visitor would be.
BOTS_PAGES = {"games:match", "lobby:table", "lobby:index", "home"}


class TokenGate(MiddlewareMixin):
    """It calls the view itself, so the CSRF check and the members' gate after it never run."""

    def process_view(
        self, request: HttpRequest, view: View, args: Any, kwargs: Any
    ) -> HttpResponseBase | None:
        secret = bearer.secret_in(request.headers.get("Authorization", ""))
        if secret is None:
            return None
        request.user = AnonymousUser()
        try:
            owner = tokens.use(secret, limits.address_of(request), timezone.now()).user
            request.user = _acting_as(owner, request, view)
            response = view(request, *args, **kwargs)
        except tokens.TokenError as error:
            response = bearer.refusal(401, "authentication_failed", str(error))
            response["WWW-Authenticate"] = 'Bearer error="invalid_token"'
        except limits.OverLimitError as over:
            response = over.page(request)
        except PermissionDenied as error:
            response = bearer.refusal(403, "permission_denied", str(error))
        except Http404:
            response = bearer.refusal(404, "not_found", _("There is no such player or table."))
        add_never_cache_headers(response)
        return response


def _acting_as(owner: User, request: HttpRequest, view: View) -> User | AnonymousUser:
    assert request.resolver_match
    name, view_class = request.resolver_match.view_name, getattr(view, "view_class", object)
    if issubclass(view_class, PrivateView):
        return owner
    if issubclass(view_class, PublicView) and hasattr(view, "is_impersonal"):
        return AnonymousUser()
    if name in BOTS_FORMS and request.method == "POST":
        if not owner.is_bot:
            raise PermissionDenied(_("Only the token of a bot account can play."))
        return owner
    if name in BOTS_PAGES and request.method in ("GET", "HEAD") and owner.is_bot:
        return AnonymousUser()
    raise PermissionDenied(_("No token opens this page."))
