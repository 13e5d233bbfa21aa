"""Sending gzipped JSON, which may unpack to twenty times its size."""

import asyncio
import gzip
from collections.abc import AsyncIterator
from io import BytesIO

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

JSON = "application/json"
PIECE_BYTES = 64 * 1024


def json_response(request: HttpRequest, gzipped: bytes) -> HttpResponseBase:
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzipped, JSON, headers={"Content-Encoding": "gzip"})
    if len(gzipped) <= PIECE_BYTES:
        return HttpResponse(gzip.decompress(gzipped), JSON)
    return StreamingHttpResponse(_pieces(gzipped), JSON)


async def _pieces(gzipped: bytes) -> AsyncIterator[bytes]:
    """Asynchronous, or Django would gather them all before it sent one."""
    with gzip.open(BytesIO(gzipped)) as file:
        while piece := await asyncio.to_thread(file.read, PIECE_BYTES):
            yield piece
