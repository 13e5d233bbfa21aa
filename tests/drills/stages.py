"""The shapes in which the site is deployed, as real processes."""

import sys
from contextlib import ExitStack, contextmanager, suppress
from signal import SIGKILL, SIGSTOP

import httpx

from tests.drills.referee import Referee
from tests.support.programs import (
    Postgres,
    Redis,
    Server,
    free_port,
    is_listening,
    require_program,
    start_together,
    wait_until,
)
from tests.support.site import Daphne, Site


class Celery(Site):
    stop_signal = SIGKILL

    def command(self):
        return [sys.executable, "-m", "celery", "-A", "dominoes_site", *self.arguments]

    def is_ready(self):
        """Its banner. The health check tells when it is at work."""
        return "celery" in self.log_since_launch


class Proxy(Server):
    """Caddy, with a port of its own for each web process."""

    def __init__(self, web_ports):
        self.program = require_program("caddy")
        super().__init__()
        self.ports = [free_port() for _ in web_ports]
        lines = ["{", "admin off", "auto_https off", "default_bind 127.0.0.1", "}"]
        for own, behind in zip(self.ports, web_ports, strict=True):
            lines += [f"http://:{own} {{", f"reverse_proxy 127.0.0.1:{behind}", "}"]
        (self.folder / "Caddyfile").write_text("\n".join(lines))

    def command(self):
        return [self.program, "run", "--config", "Caddyfile"]

    def environment(self):
        return {"HOME": self.folder}

    def is_ready(self):
        return all(map(is_listening, self.ports))


def health(site):
    return httpx.get(f"{site.url}/healthz", trust_env=False, timeout=30)


def is_healthy(site):
    with suppress(httpx.TransportError):
        return health(site).status_code == 200
    return False


class Stage:
    def __init__(self, stack):
        self.stack = stack
        self.services, self.processes, self.web = {}, {}, []
        self.variables = {}
        self.referee = None
        self.frozen = ExitStack()

    def add(self, name, server, group):
        group[name] = server
        self.stack.push(server)
        return server

    def add_services(self):
        postgres = self.add("postgresql", Postgres(durable=True), self.services)
        redis = self.add("redis", Redis(), self.services)
        start_together([postgres, redis])
        self.variables = {"DATABASE_URL": postgres.url(), "REDIS_URL": redis.url}

    def add_proxy(self):
        """From now on, players reach the site through it."""
        self.add("proxy", Proxy(self.ports), self.services).start()

    def add_process(self, name, kind, *arguments):
        return self.add(name, kind(*arguments, **self.variables), self.processes)

    def open(self):
        self.referee = self.stack.enter_context(Referee(**self.web[0].environment()))
        self.start([name for name, server in self.processes.items() if not server.process])

    @property
    def ports(self):
        proxy = self.services.get("proxy")
        return proxy.ports if proxy else [site.port for site in self.web]

    def stop(self, names, signal):
        servers = [(self.processes | self.services)[name] for name in names]
        for server in servers:
            if signal == SIGSTOP:
                self.frozen.enter_context(server.frozen())
            else:
                server.stop(signal)

    def start(self, names):
        self.frozen.close()
        for group in (self.services, self.processes):
            named = [server for name, server in group.items() if name in names]
            start_together([s for s in named if not s.process or s.process.poll() is not None])
        wait_until(lambda: all(map(is_healthy, self.web)), "a healthy site", seconds=120)

    def check_logs(self):
        """No process has died unbidden, and none has met an error that it didn't expect."""
        for name, server in self.processes.items():
            assert server.process.poll() is None, f"{name} died: {server.log}"
            assert "Traceback" not in server.log, f"{name}: {server.log}"


@contextmanager
def several_processes():
    """`serve --only` and the plain programs side by side, with a second beat by mistake."""
    with ExitStack() as stack:
        stage = Stage(stack)
        stage.add_services()
        stage.web = [
            stage.add_process("web 1", Site, "--only", "web"),
            stage.add_process("web 2", Daphne),
        ]
        # These two race to migrate an empty database.
        start_together(
            [stage.web[0], stage.add_process("beat 2", Site, "--only", "beat", "chores")]
        )
        stage.add_process("beat 1", Celery, "beat")
        stage.add_process("clocks", Celery, "worker", "-Q", "clocks")
        stage.add_process("computers", Celery, "worker", "-Q", "computers")
        stage.open()
        yield stage


@contextmanager
def one_process(*, services):
    with ExitStack() as stack:
        stage = Stage(stack)
        if services:
            stage.add_services()
        stage.web = [stage.add_process("site", Site)]
        stage.open()
        yield stage
