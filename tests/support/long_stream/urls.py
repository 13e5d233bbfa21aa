import asyncio

from django.db import connections
from django.http import JsonResponse, StreamingHttpResponse
from django.urls import path

from dominoes_site import urls
from dominoes_site.web import overrides
from games.realtime.page_times import page_times

PIECE = b"x" * 64 * 1024
#: Far more than a socket's buffers hold, and yet no danger to the machine.
MOST_PIECES = 1000

streams = []


def stream_on(request):
    database, stream = connections["default"], {"pieces": 0, "is_over": False}
    database.ensure_connection()
    streams.append(stream)
    overrides.STALL_SECONDS = int(request.GET["stall"])

    async def pieces():
        while stream["pieces"] < MOST_PIECES:
            stream["pieces"] += 1
            stream["has_connection"] = database.connection is not None
            yield PIECE
            await asyncio.sleep(0)

    response = StreamingHttpResponse(pieces())
    response.close = lambda: stream.update(is_over=True)
    return response


def progress(request):
    return JsonResponse({"streams": streams, "pages_waiting": len(page_times._arrivals)})


urlpatterns = [path("stream/", stream_on), path("progress/", progress), *urls.urlpatterns]
