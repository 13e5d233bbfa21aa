"""What every view of the public API shares."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpResponseBase, HttpResponseNotModified
from django.utils.cache import (
    add_never_cache_headers,
    get_conditional_response,
    patch_cache_control,
    set_response_etag,
)
from rest_framework import serializers
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

FRESH_SECONDS = 30


class OnlyJSON(BaseContentNegotiation):
    """Answers a browser's `Accept: text/html` as it does any other."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> None:
        return None

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class PublicView(APIView):
    """Gives everyone the same answer, which any cache may therefore keep."""

    content_negotiation_class = OnlyJSON

    def options_from(self, query: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        options = query(data=self.request.query_params)
        options.is_valid(raise_exception=True)
        return dict(options.validated_data)

    def finalize_response(  # type: ignore[override]
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> HttpResponseBase:
        response = super().finalize_response(request, response, *args, **kwargs)
        if response.status_code != 200 or request.method == "OPTIONS":
            add_never_cache_headers(response)
            return response
        patch_cache_control(response, public=True, max_age=FRESH_SECONDS)
        set_response_etag(response.render())
        unchanged = get_conditional_response(request, etag=response["ETag"], response=response)
        return unchanged if isinstance(unchanged, HttpResponseNotModified) else response
