"""What every view of the API shares."""

from collections.abc import Iterable
from typing import Any

from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.decorators import method_decorator
from django.views.decorators.http import conditional_page
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import Throttled
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView

from accounts import bearer, limits
from accounts.models import User
from dominoes_site.languages.choosing import impersonal
from dominoes_site.players.queries import FRESH_SECONDS


class AddressThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        try:
            # A token has been counted already, against a limit of its own.
            if not bearer.has_token(request):
                limits.spend(api=limits.address_of(request))
        except limits.OverLimitError as over:
            raise Throttled(over.seconds) from None
        return True


class OnlyJSON(BaseContentNegotiation):
    """Answers a browser's `Accept: text/html` as it does any other."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> None:
        return None

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


@method_decorator(conditional_page, name="dispatch")
class PublicView(APIView):
    """Gives all who ask in one language the same answer, which any cache may therefore keep."""

    content_negotiation_class = OnlyJSON
    throttle_classes = [AddressThrottle]
    fresh_seconds = FRESH_SECONDS
    is_impersonal = True

    @classmethod
    def as_view(cls, **options: Any) -> Any:
        view = super().as_view(**options)
        return impersonal(view) if cls.is_impersonal else view

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # Nothing here can be changed, so there is nothing for these to guard.
        for header in ("HTTP_IF_MATCH", "HTTP_IF_UNMODIFIED_SINCE"):
            request.META.pop(header, None)
        super().initial(request, *args, **kwargs)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        if response.status_code == 200 and request.method != "OPTIONS":
            patch_cache_control(response, public=True, max_age=self.fresh_seconds)
        else:
            add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)


class SiteAuthentication(BaseAuthentication):
    """Whom the middleware has found: a token's owner, or an account that is signed in."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        user = request._request.user
        return (user, None) if isinstance(user, User) else None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = SiteAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = "A token from Settings. It is `dom_` and then letters and digits."
        return {"type": "http", "scheme": "bearer", "description": description}


class PrivateView(APIView):
    """Answers one account about itself, so no cache may keep it. Any account's token opens it."""

    authentication_classes = [SiteAuthentication]
    permission_classes = [IsAuthenticated]
    content_negotiation_class = OnlyJSON
    throttle_classes = [AddressThrottle]
    #: There is no CSRF check here.
    http_method_names = ["get", "head", "options"]

    @property
    def account(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)
