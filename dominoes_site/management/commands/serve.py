import asyncio
import gc
from argparse import ArgumentParser
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections

from dominoes_site import background
from dominoes_site.asgi import application
from dominoes_site.celery import QUEUES
from games.live.heartbeat import heartbeat
from games.live.limits import LARGEST_FRAME_BYTES


class Command(BaseCommand):
    help = "Migrate, then run the whole site with its clocks and computers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        call_command("migrate", verbosity=0, interactive=False)
        connections.close_all()
        for queue in QUEUES:
            background.start_worker(queue)
        background.start_beat()

        def announce() -> None:
            heartbeat.start()
            gc.freeze()
            for _, bound_port in server.listening_addresses:
                self.stdout.write(f"Dominoes is running at http://{host}:{bound_port}/")
                self.stdout.flush()

        server = Server(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            ping_interval=3,
            ping_timeout=5,
            websocket_max_message_size=LARGEST_FRAME_BYTES,
            websocket_max_frame_size=LARGEST_FRAME_BYTES,
            ready_callable=lambda: asyncio.get_event_loop().call_soon(announce),
        )
        server.run()
        if server.abort_start:
            raise CommandError(f"Could not listen on {host}:{port}.")
