"""Django's JSON Lines format for `dumpdata`, without its rounding of times to milliseconds."""

from datetime import datetime
from typing import Any

from django.core.serializers import json, jsonl

Deserializer = jsonl.Deserializer


class ExactEncoder(json.DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        return o.isoformat() if isinstance(o, datetime) else super().default(o)


class Serializer(jsonl.Serializer):
    def serialize(self, *args: Any, **options: Any) -> Any:
        return super().serialize(*args, cls=ExactEncoder, **options)
