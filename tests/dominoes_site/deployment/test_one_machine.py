"""The files of `docs/operating/installing.md`: real Caddy before a site with their settings."""

import os
import re
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psutil
import pytest
from websockets.sync.client import connect

from dominoes_site.web.overrides import LARGEST_BODY_BYTES
from tests.dominoes_site.deployment.commands import dominoes, succeeded
from tests.dominoes_site.deployment.links import SECRET, visit_every_link
from tests.support.matches import PASSWORD
from tests.support.programs import ROOT, Server, free_port, require_program, wait_until
from tests.support.site import Site, Socket

DEPLOY = ROOT / "deploy"
PROGRAM = "/opt/dominoes/venv/bin/dominoes"
SETTINGS = dict(re.findall(r"^(\w+)=(.*)$", (DEPLOY / "dominoes.env").read_text(), re.M))
[UPSTREAM] = re.findall(r"reverse_proxy (\S+)", (DEPLOY / "Caddyfile").read_text())


def shipped(name, changes):
    text = (DEPLOY / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


class Caddy(Server):
    """`deploy/Caddyfile` on loopback, with an authority of its own that nothing else trusts."""

    def __init__(self, site_port):
        self.program = require_program("caddy")
        super().__init__()
        self.plain_port = free_port()
        self.url = f"https://localhost:{self.port}"
        local = ["admin off", "local_certs", "skip_install_trust", "ocsp_stapling off"]
        local += [f"http_port {self.plain_port}", f"https_port {self.port}"]
        local += ["default_bind 127.0.0.1"]
        changes = {
            "admin off": "\n\t".join(local),
            SETTINGS["ALLOWED_HOSTS"]: "localhost",
            UPSTREAM: f"127.0.0.1:{site_port}",
        }
        (self.folder / "Caddyfile").write_text(shipped("Caddyfile", changes))

    def command(self):
        return [self.program, "run", "--config", "Caddyfile"]

    def environment(self):
        return {"HOME": self.folder}

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as line:
            self.tls().wrap_socket(line, server_hostname="localhost").close()
            return True
        return False

    def tls(self):
        root = self.folder / ".local/share/caddy/pki/authorities/local/root.crt"
        tls = ssl.create_default_context(cafile=root)
        # Under TLS 1.3 the threaded socket client now and then fails to deliver its handshake.
        tls.maximum_version = ssl.TLSVersion.TLSv1_2
        return tls

    def browser(self, address="127.0.0.2"):
        transport = httpx.HTTPTransport(verify=self.tls(), http2=True, local_address=address)
        return httpx.Client(
            base_url=self.url, transport=transport, headers={"Origin": self.url}, timeout=30
        )

    def socket(self, path, browser):
        line = socket.create_connection(("127.0.0.1", self.port))
        cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
        options = {"origin": self.url, "additional_headers": cookie, "max_queue": None}
        url = self.url.replace("https", "wss") + path
        return Socket(connect(url, sock=line, ssl=self.tls(), **options))


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """It has no mail server, and no secret key but the one that it makes."""
    here = {"ALLOWED_HOSTS": "localhost", "DOMINOES_HOME": tmp_path_factory.mktemp("club")}
    with Site(**SETTINGS | here, SECRET_KEY="", DOMINOES_LIMITS="use_recovery_code=1/h") as site:
        yield site
        assert "Traceback" not in site.log, site.log


@pytest.fixture(scope="module")
def caddy(club):
    with Caddy(club.port) as running:
        yield running


def submit(browser, path, **fields):
    if "csrftoken" not in browser.cookies:
        browser.get("/accounts/login/")
    return browser.post(path, data={"csrfmiddlewaretoken": browser.cookies["csrftoken"], **fields})


def test_a_member_joins_and_plays_a_match_over_http2_and_wss(club, caddy):
    def is_turn_or_end(state):
        return state["legal"] or state["phase"] == "finished"

    invitation = succeeded(dominoes("invite", **club.environment())).strip()
    with caddy.browser() as browser:
        assert browser.get("/lobby/").status_code == 302
        form = browser.get(invitation, follow_redirects=True)
        submit(browser, form.url, username="ann", password1=PASSWORD, password2=PASSWORD)
        started = submit(browser, "/play/duel/", level="easy")
        page = browser.get(started.headers["location"])
        assert {reply.http_version for reply in (form, started, page)} == {"HTTP/2"}
        assert page.headers["strict-transport-security"] == "max-age=31536000"
        assert {cookie.secure for cookie in browser.cookies.jar} == {True}

        with caddy.socket(f"/ws{page.url.path}", browser) as table:
            table.send("pace", pace="fast")
            table.send("ready")
            while table.until(is_turn_or_end)["legal"]:
                version = table.state["version"]
                table.move()
                table.until(lambda state, version=version: state["version"] > version)
        assert table.state["players"][0]["name"] == "ann"
        assert table.state["phase"] == "finished"


def test_plain_http_is_redirected_and_nothing_else_listens(caddy):
    plain = f"http://127.0.0.1:{caddy.plain_port}/lobby/"
    reply = httpx.get(plain, headers={"Host": "localhost"}, trust_env=False, timeout=30)
    assert re.fullmatch(r"https://localhost(:\d+)?/lobby/", reply.headers["location"])
    sockets = psutil.Process(caddy.process.pid).net_connections("all")
    assert {one.laddr for one in sockets if not one.raddr} == {
        ("127.0.0.1", caddy.port),
        ("127.0.0.1", caddy.plain_port),
    }


def test_a_visitor_is_counted_by_their_true_address(caddy):
    def status(address, claim):
        with caddy.browser(address) as browser:
            browser.headers.update({"X-Forwarded-For": claim, "X-Forwarded-Proto": "http"})
            return submit(browser, "/accounts/password/recover/", code="wrong").status_code

    assert status("127.0.0.3", "192.0.2.1") == 200
    assert status("127.0.0.3", "192.0.2.2") == 429
    assert status("127.0.0.4", "192.0.2.1") == 200


def test_a_large_body_never_reaches_the_site():
    def post(body, **headers):
        line = socket.create_connection(("127.0.0.1", caddy.port))
        secure = stack.enter_context(caddy.tls().wrap_socket(line, server_hostname="localhost"))
        secure.settimeout(30)
        lines = [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
        request = "\r\n".join(["POST / HTTP/1.1", "Host: localhost", *lines, "", body])
        secure.sendall(request.encode())
        return secure

    with ExitStack() as stack:
        site = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        caddy = stack.enter_context(Caddy(site.getsockname()[1]))
        assert b" 413 " in post("", Content_Length=LARGEST_BODY_BYTES + 1).recv(100)

        size = LARGEST_BODY_BYTES + 100
        with ThreadPoolExecutor() as threads:
            chunks = f"{size:x}\r\n{'~' * size}\r\n0\r\n\r\n"
            threads.submit(post, chunks, Transfer_Encoding="chunked")
            site.settimeout(30)
            with site.accept()[0] as line:
                line.settimeout(30)
                received = b"".join(iter(lambda: line.recv(65536), b""))
        assert 0 < received.count(b"~") <= LARGEST_BODY_BYTES


def test_no_secret_link_is_logged_even_while_the_site_is_down(club, caddy):
    with Caddy(free_port()) as alone:
        for proxy in (caddy, alone):
            with proxy.browser() as browser:
                statuses = visit_every_link(browser)
        assert statuses == {502}
        wait_until(lambda: "connection refused" in alone.log, "the log")
        assert SECRET not in alone.log + caddy.log + club.log


def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    def analyze(*arguments):
        command = [require_program("systemd-analyze"), *arguments, unit]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    unit = tmp_path / "dominoes.service"
    # It looks for the program.
    installed = Path(sys.executable).with_name("dominoes")
    unit.write_text(shipped(unit.name, {PROGRAM: installed}))
    verified = analyze("verify")
    # A misspelt key is only a warning.
    assert (verified.returncode, verified.stdout + verified.stderr) == (0, "")
    succeeded(analyze("security", "--offline=true", "--threshold=20"))


def test_the_files_agree():
    unit = dict(re.findall(r"^(\w+)=(.*)$", (DEPLOY / "dominoes.service").read_text(), re.M))
    host, port = UPSTREAM.split(":")
    assert unit["ExecStart"] == f"{PROGRAM} serve --host {host} --port {port}"
    assert SETTINGS["DOMINOES_PROXIES"] == host
    assert SETTINGS["DOMINOES_HOME"] == f"/var/lib/{unit['StateDirectory']}"
    command = (DEPLOY / "dominoes.sh").read_text()
    assert unit["EnvironmentFile"] in command
    assert f"runuser -u {unit['User']} -- {PROGRAM} " in command


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
def test_a_command_runs_as_the_services_user_with_its_settings_alone(tmp_path):
    typed = {
        "DOMINOES_NAME=Tom's Peña & $(Co)  \r": "DOMINOES_NAME=Tom's Peña & $(Co)",
        ' DEFAULT_FROM_EMAIL = "Club <a@b.test>"': "DEFAULT_FROM_EMAIL=Club <a@b.test>",
        "DOMINOES_LIMITS='api=5/m'": "DOMINOES_LIMITS=api=5/m",
    }
    (tmp_path / "env").write_text("\n".join(["#EMAIL_URL=no", "", *typed]))
    changes = {"/etc/dominoes.env": tmp_path / "env", SETTINGS["DOMINOES_HOME"]: "/"}
    changes |= {"-u dominoes": "-u nobody", PROGRAM: "/bin/sh"}
    (tmp_path / "dominoes").write_text(shipped("dominoes.sh", changes))
    command = ["/bin/sh", tmp_path / "dominoes", "-c", "id -un; env"]
    roots_own = {"PATH": os.defpath, "DATABASE_URL": "root's own"}
    output = subprocess.check_output(command, env=roots_own, text=True)
    user, *variables = output.split("\n")
    assert user == "nobody"
    assert set(typed.values()) <= set(variables)
    assert not re.search("EMAIL_URL|DATABASE_URL", output)
