"""What the overrides assume of other packages. What they are for is tested on a running site."""

import inspect
import re
import tomllib

import pytest
from celery import Celery
from celery.beat import Scheduler
from channels.consumer import AsyncConsumer
from daphne.cli import CommandLineInterface
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.core.handlers.asgi import ASGIHandler
from twisted.internet import reactor
from twisted.web.http import HTTPChannel, Request

from dominoes_site.web import overrides
from dominoes_site.workers import queues
from tests.support.programs import ROOT

#: Each subclass, with the methods that it adds and does not override.
SUBCLASSES = {
    overrides.BoundedHttp: {"wait_for_reader"},
    overrides.BoundedSocket: {"ping", "pauseProducing", "resumeProducing", "stopProducing"},
    overrides.BoundedServer: {"begin"},
    overrides.Utf8Request: set(),
    overrides.PageHandler: set(),
    queues.ImpatientCelery: set(),
    queues.ConsiderateScheduler: set(),
}


@pytest.mark.parametrize("subclass", SUBCLASSES, ids=lambda subclass: subclass.__name__)
def test_every_override_has_a_method_to_override_and_takes_its_arguments(subclass):
    own = dict(inspect.getmembers(subclass, inspect.isfunction)).keys() & vars(subclass)
    names = {name for name in own if not name.startswith("_")} - SUBCLASSES[subclass]
    assert names
    for name in names:
        parameters = inspect.signature(getattr(subclass.__base__, name)).parameters.values()
        needed = [one for one in parameters if one.kind == one.POSITIONAL_OR_KEYWORD]
        inspect.signature(getattr(subclass, name)).bind(*needed)


@pytest.mark.parametrize(
    ("owner", "use"),
    [
        (CommandLineInterface, "self.server_class("),
        (Server, "self.ready_callable()"),
        (Server, "self.http_factory = "),
        (Server, "self.ws_factory = "),
        (Server, "self.connections = "),
        (Server, "self.kill_all_applications"),
        (WebSocketProtocol, "self.application_queue.put_nowait("),
        (WebSocketProtocol, "self.last_ping = "),
        (WebSocketProtocol, "self.server.create_application"),
        (HTTPChannel, "self.requestFactory("),
        (HTTPChannel, "self.requests.append("),
        (Request, "parsePOSTFormSubmission"),
        (ASGIHandler, "self.create_request("),
        (ASGIHandler, "self.request_class("),
        (ASGIHandler, "self.send_response("),
        (Server, "self.handle_reply"),
        (AsyncConsumer, "await self.base_send(message)"),
        (AsyncConsumer, "self.scope = scope"),
        (Celery, "self.connection_for_write"),
        (Scheduler, "self.apply_entry("),
    ],
)
def test_a_package_still_uses_what_is_set_or_overridden(owner, use):
    assert use in inspect.getsource(owner)


def test_twisteds_timers_ask_the_reactor_for_the_time(monkeypatch):
    monkeypatch.setattr(reactor, "seconds", lambda: 1000)
    call = reactor.callLater(5, print)
    assert call.getTime() == 1005
    call.cancel()


@pytest.mark.parametrize("name", ["autobahn", "celery", "channels", "daphne", "django", "twisted"])
def test_each_package_is_capped(name):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = [line for line in project["dependencies"] if ";" not in line]
    [line] = [line for line in declared if re.match(rf"{name}[\[<>]", line)]
    assert "<" in line
