"""What every view of the public API shares."""

from collections.abc import Iterable
from typing import Any

from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.decorators import method_decorator
from django.views.decorators.http import conditional_page
from rest_framework.exceptions import Throttled
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView

from accounts import limits
from dominoes_site.languages.choosing import impersonal
from dominoes_site.players.queries import FRESH_SECONDS


class AddressThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        try:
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
