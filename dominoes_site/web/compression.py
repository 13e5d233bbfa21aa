import asyncio
import zlib
from collections.abc import AsyncIterator
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.middleware import gzip

GZIP_FORMAT = 16 + zlib.MAX_WBITS
#: By path, each static file's `ETag` and what it was compressed to.
_static_files: dict[str, tuple[str, bytes]] = {}


class GZipMiddleware(gzip.GZipMiddleware):
    def process_response(self, request: HttpRequest, response: Any) -> Any:
        is_plain_stream = getattr(response, "is_async", False) and not _is_packed(response)
        pieces = response.streaming_content if is_plain_stream else None
        response = super().process_response(request, response)
        if not _is_packed(response):
            return response
        if pieces:
            response.streaming_content = _as_one_file(pieces)
        elif request.method == "GET" and _is_whole_static_file(request, response):
            _pack_only_once(request.path, response)
        return response


def _is_whole_static_file(request: HttpRequest, response: Any) -> bool:
    return request.path.startswith(str(settings.STATIC_URL)) and response.status_code == 200


def _pack_only_once(path: str, response: Any) -> None:
    """Django compresses a stream as it is read, so one that is replaced costs nothing."""
    tag, packed = _static_files.get(path, ("", b""))
    if tag != response["ETag"]:
        packed = b"".join(response.streaming_content)
        _static_files[path] = response["ETag"], packed
    response.streaming_content, response["Content-Length"] = [packed], len(packed)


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
