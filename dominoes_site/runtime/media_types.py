"""Refuses a request with a header whose parameters Django would fail on."""

import codecs
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.http.multipartparser import MultiPartParserError
from django.utils.http import parse_header_parameters

from dominoes_site.runtime.gateway import Application, Scope

#: Django would decode the query with any of Python's codecs, `hex` and `unicode_escape` included.
CHARSETS = {"utf-8", "ascii", "iso8859-1", "cp1252"}


class ReadableMediaTypes:
    """ASGI middleware, since Django reads `Content-Type` before its own has run."""

    def __init__(self, inner: Application) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        if not _is_readable(_header(scope, b"content-type")):
            await _refuse("Content-Type", send)
        elif not all(map(_is_readable, _header(scope, b"accept").split(","))):
            await _refuse("Accept", send)
        else:
            await self.inner(scope, receive, send)


class RequestWithReadableParts(ASGIRequest):
    def parse_file_upload(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse_file_upload(*args, **kwargs)
        except TypeError as error:
            raise MultiPartParserError("A part has a malformed header.") from error


def _header(scope: Scope, name: bytes) -> str:
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")


def _is_readable(media_type: str) -> bool:
    try:
        _, parameters = parse_header_parameters(media_type)
        return codecs.lookup(parameters.get("charset", "utf-8")).name in CHARSETS
    except LookupError:
        # Django passes over a charset that it has never heard of.
        return True
    except (ValueError, TypeError):
        return False


async def _refuse(header: str, send: Any) -> None:
    text = f"The {header} header is malformed, or names a charset other than UTF-8.\n"
    headers = [(b"content-type", b"text/plain")]
    await send({"type": "http.response.start", "status": 400, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
