"""The account that asks."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from dominoes_site.api.base import PrivateView


class MeSerializer(serializers.Serializer[User]):
    username = serializers.CharField()
    bot = serializers.BooleanField(source="is_bot")
    playing = serializers.SerializerMethodField(
        help_text="The ids of the live matches in which it has a seat, oldest first."
    )

    def get_playing(self, account: User) -> list[str]:
        seats = account.seats.filter(match__ended_at=None)
        return list(seats.order_by("match__created_at").values_list("match", flat=True))


class Me(PrivateView):
    """Whose token this is, and what they are playing."""

    @extend_schema(operation_id="me", summary="Your account", responses=MeSerializer)
    def get(self, request: Request) -> Response:
        return Response(MeSerializer(self.account).data)
