"""Programs that tests need, and throwaway servers on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from signal import SIGINT, SIGTERM

import psutil
import pytest

ROOT = Path(__file__).resolve().parents[2]
#: The headless shell comes first, as it takes much less CPU to open a page.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def find_program(*names):
    """The path of the first of these programs that is installed, or None."""
    debian_postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = os.pathsep.join([*debian_postgres, os.environ.get("PATH", ""), "/usr/sbin"])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def require_program(*names):
    return find_program(*names) or pytest.skip(f"{names[0]} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=60):
    """Poll another process until `condition` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def make_certificate(folder):
    """A self-signed one for `localhost`, as `fullchain.pem` and `privkey.pem`."""
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost"
    files = "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
    command = [require_program("openssl"), *request.split(), *files.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem"


def start_together(servers):
    for server in servers:
        server.launch()
    for server in servers:
        server.wait_until_ready()


class Server:
    """A process with a folder and a log, which can be stopped and started again."""

    stop_signal = SIGTERM
    user = None

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="dominoes-server-"))
        self.process = None
        self.log_start = 0

    def command(self):
        raise NotImplementedError

    def environment(self):
        return None

    def is_ready(self):
        return is_listening(self.port)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def log_since_launch(self):
        return (self.folder / "log").read_bytes()[self.log_start :].decode()

    def start(self):
        self.launch()
        self.wait_until_ready()

    def launch(self):
        with (self.folder / "log").open("a") as log:
            self.log_start = log.tell()
            self.process = subprocess.Popen(
                self.command(),
                cwd=self.folder,
                env=self.environment(),
                user=self.user,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def wait_until_ready(self):
        def ready():
            assert self.process.poll() is None, self.log
            return self.is_ready()

        wait_until(ready, type(self).__name__, seconds=120)

    def stop(self, signal=None):
        if self.process is None or self.process.poll() is not None:
            return
        children = psutil.Process(self.process.pid).children(recursive=True)
        self.process.send_signal(signal or self.stop_signal)
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            wait_until(lambda: not any(map(_is_alive, children)), "child processes to end")

    @contextmanager
    def frozen(self):
        """It hangs with its connections open, as if its machine had dropped off the network."""
        parent = psutil.Process(self.process.pid)
        parent.suspend()
        children = parent.children(recursive=True)
        try:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            for process in (*children, parent):
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Postgres(Server):
    stop_signal = SIGINT

    def __init__(self, durable=False):
        self.bin = Path(require_program("initdb")).resolve().parent
        super().__init__()
        self.fsync = "on" if durable else "off"
        # PostgreSQL refuses to run as root.
        if os.geteuid() == 0:
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        initdb = [self.bin / "initdb", "--no-sync", "-U", "postgres", "-A", "trust", "-E", "UTF8"]
        subprocess.run(
            [*initdb, "--locale=C", "data"],
            cwd=self.folder,
            user=self.user,
            check=True,
            capture_output=True,
        )

    def url(self, database="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def stop(self, signal=None):
        # On SIGTERM it would wait for every client to leave, which a pool never does.
        super().stop(None if signal == SIGTERM else signal)

    def command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", self.folder]
        return [self.bin / "postgres", "-D", "data", *address, "-c", f"fsync={self.fsync}"]

    def is_ready(self):
        probe = [self.bin / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        return subprocess.run([*probe, "-U", "postgres"], check=False).returncode == 0


class PgBouncer(Server):
    """Transaction pooling, which gives a client each of its server connections in turn."""

    def __init__(self, postgres, pool_size):
        self.program = require_program("pgbouncer")
        super().__init__()
        self.user = postgres.user
        self.folder.chmod(0o755)
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\n"
            f"default_pool_size = {pool_size}\nserver_round_robin = 1\n"
        )

    url = Postgres.url

    def command(self):
        return [self.program, "pgbouncer.ini"]


class Redis(Server):
    programs = ("redis-server", "valkey-server")

    def __init__(self):
        self.program = require_program(*self.programs)
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
