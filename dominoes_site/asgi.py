from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from daphne.cli import CommandLineInterface
from django.conf import settings

django.setup(set_prefix=False)

# These import models, so they can be loaded only now that Django is set up.
# ruff: noqa: E402
from dominoes_site import routing
from dominoes_site.config import process, startup
from dominoes_site.members_only import socket_gate
from dominoes_site.upkeep import errors
from dominoes_site.web.health import Probes
from dominoes_site.web.middleware import Forwarded, PageLimit, SameOrigin
from dominoes_site.web.overrides import BoundedServer, PageHandler
from games.sockets.pulse import pulse

# The `daphne` command imports this module before it makes its server.
CommandLineInterface.server_class = BoundedServer

process.allow_more_files()
startup.refuse_unless_ready()
errors.counter.start()

_pages = Probes(PageLimit(PageHandler(), settings.PAGE_THREADS))
_sockets = SameOrigin(socket_gate(URLRouter(routing.urlpatterns)))
_site = Forwarded(ProtocolTypeRouter({"http": _pages, "websocket": _sockets}))


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # ASGI servers need not say when they have started, so the first connection stands for that.
    pulse.start()
    await _site(scope, receive, send)
