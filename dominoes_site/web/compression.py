import asyncio
import zlib
from collections.abc import AsyncIterator
from typing import Any

from django.http import HttpRequest
from django.middleware import gzip

GZIP_FORMAT = 16 + zlib.MAX_WBITS


class GZipMiddleware(gzip.GZipMiddleware):
    def process_response(self, request: HttpRequest, response: Any) -> Any:
        is_plain_stream = getattr(response, "is_async", False) and not _is_packed(response)
        pieces = response.streaming_content if is_plain_stream else None
        response = super().process_response(request, response)
        if pieces and _is_packed(response):
            response.streaming_content = _as_one_file(pieces)
        return response


def _is_packed(response: Any) -> bool:
    return "Content-Encoding" in response


async def _as_one_file(pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Django makes a gzip file of each piece of an asynchronous stream. Many clients read one."""
    packer = zlib.compressobj(wbits=GZIP_FORMAT)

    def pack(piece: bytes) -> bytes:
        return packer.compress(piece) + packer.flush(zlib.Z_SYNC_FLUSH)

    async for piece in pieces:
        yield await asyncio.to_thread(pack, piece)
    yield packer.flush()
