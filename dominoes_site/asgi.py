import warnings

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

from dominoes_site.gateway import Forwarded, PageLimit, SameOrigin, WithHeartbeat
from dominoes_site.runtime import descriptors
from dominoes_site.runtime.media_types import ReadableMediaTypes, RequestWithReadableParts

# WhiteNoise streams from ordinary files. They are small, so Django may as well read them whole.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

descriptors.raise_soft_limit()
handler = get_asgi_application()
handler.request_class = RequestWithReadableParts
pages = ReadableMediaTypes(handler)
# These import models, so they can be loaded only now that Django is set up.
import_string("dominoes_site.startup.check_services")()
import_string("dominoes_site.startup.check_migrated")()
sockets = URLRouter(import_string("dominoes_site.routing.urlpatterns"))
heartbeat = import_string("games.live.heartbeat.heartbeat")

router = ProtocolTypeRouter(
    {"http": PageLimit(pages, settings.PAGE_THREADS), "websocket": SameOrigin(sockets)}
)
application = WithHeartbeat(Forwarded(router), heartbeat.start)
