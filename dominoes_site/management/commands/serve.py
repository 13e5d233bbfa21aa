import logging
import os
import signal
import threading
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import psutil
from django.core.management import BaseCommand, CommandError
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from dominoes_site.config import faults, process, startup
from dominoes_site.upkeep import errors
from dominoes_site.web import server
from dominoes_site.workers import roles
from games.services import uptime
from games.sockets.pulse import pulse

WEB = "web"
ROLES = (WEB, *roles.ROLES)
#: How long stopping may wait for a service that hangs. Docker allows ten seconds.
STOP_SECONDS = 5


class Command(BaseCommand):
    help = "Migrate, then run the whole site with its clocks and computers."
    # They run in `handle`, once every fault has had the chance to be named in a plain sentence.
    requires_system_checks = []

    def __init__(self) -> None:
        super().__init__()
        self.server: server.WebServer | None = None
        self.stopping = threading.Event()
        self.dead_role: str | None = None

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on")
        parser.add_argument(
            "--only",
            nargs="+",
            choices=ROLES,
            metavar="ROLE",
            help=f"run just these, on PostgreSQL and Redis: {', '.join(ROLES)}",
        )

    def handle(self, *args: Any, host: str, port: int, only: list[str] | None, **_: Any) -> None:
        chosen = [role for role in ROLES if role in (only or ROLES)]
        if only:
            startup.check_shared_services("--only")
        if WEB in chosen:
            server.check_address(host, port)
        startup.check_services()
        with startup.sole_server():
            faults.refuse_if_any()
            self.check()
            startup.migrate()
            errors.counter.start()
            self.run_until_stopped(chosen, host, port)

    def run_until_stopped(self, chosen: list[str], host: str, port: int) -> None:
        if WEB in chosen:
            self.server = server.WebServer(host, port, lambda url: self.announce(f"at {url}"))
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.stop())
        for role in chosen:
            if role != WEB:
                roles.start(role, self.stop)
        if self.server:
            self.server.run()
        else:
            self.announce(", ".join(chosen))
            # With a timeout, since a signal that lands on another thread does not end the wait.
            while not self.stopping.wait(0.5):
                pass
        self.tidy_up()
        if self.dead_role:
            raise CommandError(f"The {self.dead_role} thread ended, so the process has stopped.")
        if not self.stopping.is_set():
            faults.refuse_to_start(f"It can't listen on {host}:{port}.")

    def announce(self, what: str) -> None:
        process.collect_less()
        self.stdout.write(f"Dominoes is running {what}")
        self.stdout.flush()

    def stop(self, dead_role: str | None = None) -> None:
        if not self.stopping.is_set():
            self.dead_role = dead_role
            self.stopping.set()
            deadline = threading.Timer(STOP_SECONDS, self.stop_at_once)
            deadline.daemon = True
            deadline.start()
            if self.server:
                self.server.stop_soon()

    def stop_at_once(self) -> None:
        """Python would wait for every thread that is in a query, however long that takes."""
        self.stderr.write(f"Stopped without tidying up: a service hung for {STOP_SECONDS} s.")
        os._exit(1 if self.dead_role else 0)

    def tidy_up(self) -> None:
        # The other threads are cut off in mid-step. Their transactions are safe; their noise isn't.
        logging.disable()
        for child in psutil.Process().children():
            with suppress(psutil.Error):
                child.terminate()
        with suppress(DatabaseError):
            if self.dead_role:
                errors.counter.write()
            if self.server and not pulse.database_is_away:
                uptime.retire(pulse.process_id, timezone.now())
            if connection.vendor == "sqlite":
                # So that the database file of a stopped site is whole without its log.
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
