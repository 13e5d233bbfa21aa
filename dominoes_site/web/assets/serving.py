"""A static file's address is `/static/VERSION/NAME`, where the version follows from its content."""

import posixpath
import re
from collections.abc import Callable
from mimetypes import MimeTypes

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers
from django.utils.encoding import filepath_to_uri
from django.views.decorators.http import require_safe

from dominoes_site.web.assets.files import assets

View = Callable[[HttpRequest], HttpResponseBase]

ADDRESS = re.compile(r"/static/(\w+)/(.+)")
#: Python's own table, since the machine's may be wrong about scripts.
TYPES = MimeTypes().types_map[True] | {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
}
WORTH_COMPRESSING = (".css", ".js", ".svg")


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"/static/{assets()[str(name)].version}/{filepath_to_uri(name)}"


def static_files(get_response: View) -> View:
    """Middleware that answers for static files, before sessions and languages are looked at."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        found = ADDRESS.fullmatch(request.path)
        if found and found[2] in assets():
            return _serve(request, *found.groups())
        return get_response(request)

    return middleware


@require_safe
def _serve(request: HttpRequest, version: str, name: str) -> HttpResponse:
    asset, suffix = assets()[name], posixpath.splitext(name)[1]
    response = HttpResponse(content_type=TYPES.get(suffix, "application/octet-stream"))
    if suffix in WORTH_COMPRESSING and "gzip" in request.headers.get("Accept-Encoding", ""):
        response.content, response["Content-Encoding"] = asset.compressed, "gzip"
    else:
        response.content = asset.content
    response["Content-Length"] = len(response.content)
    response["ETag"] = tag = f'W/"{asset.version}"'
    patch_vary_headers(response, ["Accept-Encoding"])
    if version == asset.version:
        patch_cache_control(response, public=True, max_age=settings.STATIC_MAX_AGE, immutable=True)
    else:
        # Asked for by a page from before a release, as a source, or by a relative address.
        patch_cache_control(response, no_cache=True)
    return get_conditional_response(request, tag, response=response) or response
