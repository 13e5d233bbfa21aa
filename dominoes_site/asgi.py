import warnings

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

from dominoes_site.runtime import descriptors
from dominoes_site.runtime.gateway import Forwarded, PageLimit, SameOrigin, WithHeartbeat
from dominoes_site.runtime.media_types import ReadableMediaTypes, RequestWithReadableParts

# WhiteNoise streams from ordinary files. They are small, so Django may as well read them whole.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

descriptors.raise_soft_limit()
handler = get_asgi_application()
handler.request_class = RequestWithReadableParts
pages = ReadableMediaTypes(handler)

# These import models, so they can be loaded only now that Django is set up.
from dominoes_site import routing  # noqa: E402
from dominoes_site.runtime import startup  # noqa: E402
from games.sockets.heartbeat import heartbeat  # noqa: E402

startup.check_services()
startup.check_migrated()
sockets = URLRouter(routing.urlpatterns)
router = ProtocolTypeRouter(
    {"http": PageLimit(pages, settings.PAGE_THREADS), "websocket": SameOrigin(sockets)}
)
application = WithHeartbeat(Forwarded(router), heartbeat.start)
