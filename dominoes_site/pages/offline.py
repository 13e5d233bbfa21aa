"""The page that shows in place of the browser's own error, and the worker that keeps it."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from dominoes_site.languages.choosing import impersonal, in_language, language_in_address
from dominoes_site.web.assets.files import Asset

#: All that `offline.html` loads.
ASSETS = ("bundles/css/site.css", "icons/icon.svg", "js/pages/theme.js", "js/offline/retry.js")
WORKERS_PARTS = ("js/offline/worker.js", "js/notifications/worker.js")


@language_in_address
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since one copy serves whoever uses the device later."""
    return HttpResponse(render_to_string("offline.html"))


@impersonal
@language_in_address
@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It must be served from the root. Any change to it makes browsers renew what it keeps."""
    address = in_language(reverse("offline"), get_language())
    version = Asset(render_to_string("offline.html").encode()).version
    kept = {"page": address, "version": version, "assets": [static(name) for name in ASSETS]}
    icon = static("icons/icon-192.png")
    given = json.dumps({"kept": kept, "icon": icon, "siteName": settings.SITE_NAME})
    parts = json.dumps([static(name) for name in WORKERS_PARTS])
    script = f"Object.assign(self, {given});\nimportScripts(...{parts});\n"
    return HttpResponse(script, content_type="text/javascript")
