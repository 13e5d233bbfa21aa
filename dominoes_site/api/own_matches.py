"""Your own finished matches, as JSON Lines. See `docs/reference/formats.md`."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

import orjson
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import Throttled
from rest_framework.request import Request

from accounts import limits
from accounts.models import User
from dominoes_site.api.base import PrivateView
from games.engine import GAMES
from games.engine.past import to_study
from games.history.own_matches import OwnMatch, next_batches, read_batch
from games.models import EndReason, Kind, Match, Phase
from games.realtime.threads import in_thread
from ratings.models import Outcome

JSON_LINES = "application/x-ndjson"
PIECE_BYTES = 32 * 1024

Result = TypeVar("Result")


class Since(serializers.DateTimeField):
    def to_internal_value(self, value: Any) -> datetime:
        # The + of an offset arrives as a space, unless it was escaped.
        text = re.sub(r"(:\d\d(?:\.\d+)?) (\d\d(?::?\d\d)?)$", r"\1+\2", value.strip().upper())
        return super().to_internal_value(text)


class Game(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data.strip().lower())


class LinesQuery(serializers.Serializer[Any]):
    since = Since(
        required=False,
        default_timezone=UTC,
        help_text="Only matches that ended then or later. A date will do, and UTC is assumed.",
    )
    game = Game(list(GAMES), required=False)


def _numbers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


def _texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


# These only describe a line. Writing it through them would take ten times as long.


class OwnPlayerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    computer = serializers.CharField(allow_null=True, help_text="A computer's level.")
    bot = serializers.BooleanField()
    elo = serializers.IntegerField(allow_null=True, help_text="Before a rated match.")


class OwnEventSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    move = serializers.CharField()
    legal = _texts(required=False, help_text="On your own turns, the moves that you had.")
    by_computer = serializers.BooleanField(required=False)
    timeout = serializers.BooleanField(required=False)
    stopped = serializers.BooleanField(required=False)
    drew = serializers.BooleanField(required=False)
    tile = serializers.CharField(required=False, help_text="The tile that you drew.")
    points = serializers.IntegerField(required=False)
    overshot = serializers.IntegerField(required=False)


class OwnResultSerializer(serializers.Serializer[Any]):
    ending = serializers.CharField()
    winner = serializers.IntegerField(allow_null=True)
    pips = _numbers(allow_null=True)
    awarded = _numbers()
    scores = _numbers()


class OwnRoundSerializer(serializers.Serializer[Any]):
    hand = _texts(help_text="As it was dealt. Empty if it was hidden from you.")
    events = OwnEventSerializer(many=True)
    shown_hands = serializers.ListField(child=_texts(), allow_null=True)
    scores = _numbers()
    result = OwnResultSerializer(allow_null=True, help_text="Null if a forfeit cut it short.")


class OwnMatchSerializer(serializers.Serializer[Any]):
    """One line of the answer."""

    id = serializers.CharField()
    game = serializers.CharField()
    length = serializers.CharField(allow_null=True)
    options = serializers.DictField(help_text="Every option in force.")
    kind = serializers.CharField(help_text=", ".join(Kind.values))
    rated = serializers.BooleanField()
    voided = serializers.BooleanField()
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField()
    end_reason = serializers.CharField(help_text=", ".join(EndReason.values))
    seat = serializers.IntegerField(help_text="Yours.")
    players = OwnPlayerSerializer(many=True)
    sides = serializers.ListField(child=_numbers())
    outcome = serializers.CharField(allow_null=True, help_text=", ".join(Outcome.values))
    elo_change = serializers.IntegerField(allow_null=True)
    winners = _numbers()
    scores = _numbers()
    rounds = OwnRoundSerializer(many=True)


class OwnMatches(PrivateView):
    """One finished match a line, as your seat saw it, in the order that they ended."""

    @extend_schema(
        operation_id="my_matches",
        summary="Your matches, as JSON Lines",
        parameters=[LinesQuery],
        responses={(200, JSON_LINES): OwnMatchSerializer},
    )
    def get(self, request: Request) -> HttpResponseBase:
        query = LinesQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        if request.method == "HEAD":
            return HttpResponse(content_type=JSON_LINES)
        try:
            limits.spend(own_matches=self.account.pk)
        except limits.OverLimitError as over:
            raise Throttled(over.seconds) from None
        matches = Match.objects.filter(phase=Phase.FINISHED)
        if since := query.validated_data.get("since"):
            matches = matches.filter(ended_at__gte=since)
        if game := query.validated_data.get("game"):
            matches = matches.filter(game=game)
        return StreamingHttpResponse(_pieces(self.account, matches), JSON_LINES)


_one_step_at_a_time = asyncio.Lock()


async def _step(work: Callable[[], Result]) -> Result:
    """It gives way to moves. All readers together take only one of the sockets' threads."""
    async with _one_step_at_a_time:
        return await in_thread(work)


async def _own(player: User, matches: QuerySet[Match]) -> AsyncIterator[OwnMatch]:
    after = None
    while batches := await _step(partial(next_batches, player, matches, "ended_at", after)):
        for ids in batches:
            for own in await _step(partial(read_batch, player, ids)):
                yield own
                after = own.match


async def _pieces(player: User, matches: QuerySet[Match]) -> AsyncIterator[bytes]:
    """Between steps it holds no thread and no connection, so a slow reader costs one batch."""
    piece = bytearray()
    async for own in _own(player, matches):
        line = await _step(partial(_facts, own))
        for past in own.rounds:
            line["rounds"].append(await _step(partial(to_study, own.match.state, past)))
        piece += orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z)
        if len(piece) >= PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
    if piece:
        yield bytes(piece)


def _facts(own: OwnMatch) -> dict[str, Any]:
    match, seat, _rounds = own
    return {
        "id": match.id,
        "game": match.game,
        "length": match.length or None,
        "options": match.rules.all_options(match.length),
        "kind": match.kind,
        "rated": match.rated,
        "voided": match.voided,
        "created_at": match.created_at,
        "ended_at": match.ended_at,
        "end_reason": match.end_reason,
        "seat": seat.index,
        "players": [
            {
                "name": each.name,
                "computer": None if each.user else each.level,
                "bot": each.is_bot,
                "elo": each.elo if match.rated else None,
            }
            for each in match.seat_list
        ],
        "sides": match.rules.sides,
        "outcome": seat.outcome or None,
        "elo_change": seat.elo_change,
        "winners": match.state.winners or (),
        "scores": match.state.scores,
        "rounds": [],
    }
