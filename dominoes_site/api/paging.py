"""Numbered pages, for querysets and ladders alike."""

from functools import cached_property
from typing import Any

from django.core.paginator import EmptyPage, Paginator
from django.utils.translation import gettext as _
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.pagination import PageNumberPagination

from dominoes_site.api.base import PublicView
from dominoes_site.players.forms import MAX_PAGE

PAGE_SIZE = 25
MAX_PAGE_SIZE = 100


class PageQuery(serializers.Serializer[Any]):
    """DRF's pagination would quietly put its default in place of a bad size."""

    page = serializers.IntegerField(min_value=1, max_value=MAX_PAGE, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=PAGE_SIZE)


class HelpfulPaginator(Paginator[Any]):
    def validate_number(self, number: int | float | str) -> int:
        try:
            return super().validate_number(number)
        except EmptyPage:
            raise EmptyPage(_("The last page is %(last)d.") % {"last": self.num_pages}) from None


class Pages(PageNumberPagination):
    django_paginator_class = HelpfulPaginator
    invalid_page_message = "{message}"
    page_size = PAGE_SIZE
    page_size_query_param = "page_size"


class PagedSchema(AutoSchema):
    def get_paginated_name(self, serializer_name: str) -> str:
        """Generated clients have classes of these names."""
        return f"{serializer_name}Page"


class PagedView(PublicView, ListAPIView[Any]):
    schema = PagedSchema()
    pagination_class = Pages
    query_class: type[PageQuery] = PageQuery

    @cached_property
    def query(self) -> dict[str, Any]:
        query = self.query_class(data=self.request.query_params)
        query.is_valid(raise_exception=True)
        return dict(query.validated_data)
