"""Django's JSON Lines format for `dumpdata`, without its rounding of times to milliseconds."""

from datetime import datetime
from typing import Any

from django.core.serializers import jsonl
from django.core.serializers.json import DjangoJSONEncoder

Deserializer = jsonl.Deserializer


class ExactEncoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        return o.isoformat() if isinstance(o, datetime) else super().default(o)


class Serializer(jsonl.Serializer):
    def serialize(self, *args: Any, **options: Any) -> Any:
        return super().serialize(*args, cls=ExactEncoder, **options)
