"""Numbered pages, for querysets and ladders alike."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import EmptyPage, Paginator
from django.utils.translation import gettext as _
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

PAGE_SIZE = 25
MAX_PAGE_SIZE = 100
MAX_PAGE = 1_000_000


class PageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, max_value=MAX_PAGE, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=PAGE_SIZE)


def page_of(item: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """The schema of what `paged` returns."""
    fields: dict[str, Any] = {
        "count": serializers.IntegerField(help_text="How many there are on all pages."),
        "next": serializers.URLField(allow_null=True),
        "previous": serializers.URLField(allow_null=True),
        "results": item(many=True),
    }
    return inline_serializer(item.__name__.removesuffix("Serializer") + "Page", fields)


def paged(
    request: Request,
    options: dict[str, Any],
    items: Any,
    item: type[serializers.Serializer[Any]],
    load: Callable[[Any], list[Any]] = list,
) -> Response:
    """The page of `items` that `options` ask for. `load` turns that slice into what is shown."""
    paginator = Paginator(items, options["page_size"])
    try:
        page = paginator.page(options["page"])
    except EmptyPage:
        raise NotFound(_("The last page is %(last)d.") % {"last": paginator.num_pages}) from None

    def link(number: int) -> str:
        return replace_query_param(request.build_absolute_uri(), "page", number)

    return Response(
        {
            "count": paginator.count,
            "next": link(page.number + 1) if page.has_next() else None,
            "previous": link(page.number - 1) if page.has_previous() else None,
            "results": item(load(page.object_list), many=True).data,
        }
    )
