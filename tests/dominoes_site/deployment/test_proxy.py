"""The files in `deploy/`: real nginx with TLS, before a site with the compose file's settings."""

import json
import re
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
import yaml
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts.limits import counted_as
from dominoes_site.management.commands import serve
from games.realtime import limits
from games.sockets.base import NOT_FOUND
from tests.dominoes_site.deployment.commands import dominoes, succeeded
from tests.dominoes_site.deployment.links import SECRET, visit_every_link
from tests.support.programs import (
    ROOT,
    Server,
    free_port,
    make_certificate,
    require_program,
    wait_until,
)
from tests.support.site import Site, Socket

DEPLOY = ROOT / "deploy"
ENV_FILE = dict(re.findall(r"^(\w+)=(.*)$", (DEPLOY / "env.example").read_text(), re.M)) | {
    "ALLOWED_HOSTS": "localhost",
    "EMAIL_URL": "dummymail://",
    "SECRET_KEY": "0123456789abcdef" * 4,
    "POSTGRES_PASSWORD": "password",
}
COMPOSE = (DEPLOY / "compose.yaml").read_text()
FILLED_IN = re.sub(r"\$\{(\w+):\?.*?\}", lambda found: ENV_FILE[found[1]], COMPOSE)
SERVICES = yaml.safe_load(re.sub(r"\$\{\w+:-\}", '""', FILLED_IN))["services"]
SETTINGS = SERVICES["web1"]["environment"]


class Nginx(Server):
    """`deploy/nginx.conf` with only its addresses and paths changed. `web2` never answers."""

    def __init__(self, site, second_port=None):
        self.program = require_program("nginx")
        super().__init__()
        self.site, self.plain_port = site, free_port()
        self.url = f"https://localhost:{self.port}"
        self.tls = ssl.create_default_context(cafile=make_certificate(self.folder))
        # Under TLS 1.3 the threaded socket client now and then fails to deliver its handshake.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2

        config = (DEPLOY / "nginx.conf").read_text()
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        for old, new in {
            "web1:8000": f"127.0.0.1:{site.port}",
            "web2:8000": f"127.0.0.1:{second_port or free_port()}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen [::]:80": f"listen [::1]:{self.plain_port}",
            "listen [::]:443": f"listen [::1]:{self.port}",
            "/etc/nginx/tls": str(self.folder),
            "http {": "http {" + "".join(f"{kind}_temp_path {kind};" for kind in kinds),
        }.items():
            assert old in config
            config = config.replace(old, new)
        (self.folder / "nginx.conf").write_text(config)

    def command(self):
        alone = "daemon off; master_process off; pid nginx.pid;"
        return [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr", "-g", alone]

    def browser(self, address):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(
            base_url=self.url, transport=transport, headers={"Origin": self.url}, timeout=30
        )

    def socket(self, path, address, origin=None, **headers):
        line = socket.create_connection(("127.0.0.1", self.port), source_address=(address, 0))
        url = self.url.replace("https", "wss") + path
        options = {"origin": origin or self.url, "additional_headers": headers, "max_queue": None}
        return Socket(connect(url, sock=line, ssl=self.tls, **options))


@pytest.fixture(scope="module")
def proxy():
    here = {"DATABASE_URL": "", "REDIS_URL": "", "DOMINOES_PROXIES": "127.0.0.1"}
    with Site(**SETTINGS | here) as site, Nginx(site) as nginx:
        yield nginx
        assert "Traceback" not in site.log, site.log


def test_the_compose_file_runs_every_role_and_trusts_its_proxy_alone():
    parser = serve.Command().create_parser("dominoes", "serve")
    commands = [service["command"] for service in SERVICES.values() if "build" in service]
    roles = {role for command in commands for role in parser.parse_args(command[1:]).only}
    assert roles == set(serve.ROLES)
    assert SETTINGS["DOMINOES_PROXIES"] == SERVICES["proxy"]["networks"]["default"]["ipv4_address"]
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]


def test_the_compose_network_carries_ipv6_to_the_proxy_and_no_further():
    assert yaml.safe_load(COMPOSE)["networks"]["default"]["enable_ipv6"]
    assert SERVICES["proxy"]["extra_hosts"] == [
        f"{name}:{SERVICES[name]['networks']['default']['ipv4_address']}"
        for name in SERVICES["proxy"]["depends_on"]
    ]


def test_djangos_deployment_check_is_clean():
    # Some checks ask the database for its version, and this one's host exists only in compose.
    local = SETTINGS | {"DATABASE_URL": "", "REDIS_URL": ""}
    output = succeeded(dominoes("check", "--deploy", "--fail-level=DEBUG", **local))
    assert "no issues (2 silenced)" in output


def test_a_guest_plays_over_tls_with_secure_cookies(proxy):
    with proxy.browser("127.0.0.2") as browser:
        home = browser.get("/")
        assert home.headers["strict-transport-security"] == "max-age=31536000"
        assert "default-src 'self'" in home.headers["content-security-policy"]
        assert browser.get(re.search(r'"(/static/[^"]+\.css)"', home.text)[1]).status_code == 200
        started = browser.post(
            "/play/duel/", data={"csrfmiddlewaretoken": home.cookies["csrftoken"]}
        )
        assert {cookie.name: cookie.secure for cookie in browser.cookies.jar} == {
            "csrftoken": True,
            "sessionid": True,
        }
    cookie = f"sessionid={started.cookies['sessionid']}"
    with proxy.socket(f"/ws{started.headers['location']}", "127.0.0.2", Cookie=cookie) as table:
        table.send("ready")
        version = table.until(lambda state: state["legal"])["version"]
        table.move()
        assert table.until(lambda state: state["version"] > version)["events"]


def test_a_process_that_hangs_does_not_keep_its_matches_from_the_other(proxy):
    def closing_code(number):
        with nginx.socket(f"/ws/matches/nothing{number:05}/", "127.0.0.2") as table:
            with pytest.raises(ConnectionClosed) as closed:
                table.next("state")
            return closed.value.rcvd.code

    with (
        socket.create_server(("127.0.0.1", 0)) as hung,
        Nginx(proxy.site, hung.getsockname()[1]) as nginx,
        ThreadPoolExecutor(20) as threads,
    ):
        assert set(threads.map(closing_code, range(20))) == {NOT_FOUND}
        hung.settimeout(0)
        with hung.accept()[0] as tried:
            assert tried.recv(100).startswith(b"GET /ws/matches/")


def test_plain_http_is_redirected_but_for_the_health_check(proxy):
    def get(url, host):
        return httpx.get(url, headers={"Host": host}, trust_env=False, timeout=30)

    for url in (f"http://127.0.0.1:{proxy.plain_port}", proxy.site.url):
        assert get(f"{url}/lobby/", "localhost").headers["location"] == "https://localhost/lobby/"
    wait_until(lambda: get(f"{proxy.site.url}/healthz", "10.0.0.7").status_code == 200, "health")


def test_a_preview_names_the_address_that_its_reader_used(proxy):
    with proxy.browser("127.0.0.2") as crawler:
        page = crawler.get("/puzzles/daily/").text
        assert f'"og:url" content="{proxy.url}/puzzles/daily/"' in page
        picture = re.search(f'"og:image" content="({proxy.url}/.*?)"', page)[1]
        assert crawler.get(picture).headers["Content-Type"] == "image/png"


def test_only_the_proxy_is_believed(proxy):
    claims = {"Host": "localhost", "X-Forwarded-Proto": "https"}
    for address, status in (("127.0.0.1", 200), ("127.0.0.2", 301)):
        with httpx.Client(transport=httpx.HTTPTransport(local_address=address)) as direct:
            assert direct.get(proxy.site.url, headers=claims, timeout=30).status_code == status


@pytest.mark.parametrize("origin", ["https://localhost", "http://localhost:{}"])
def test_a_socket_needs_the_exact_origin(proxy, origin):
    with pytest.raises(InvalidStatus, match="403"):
        proxy.socket("/ws/lobby/", "127.0.0.2", origin=origin.format(proxy.port))


def ask_the_api(browser, number):
    return browser.get("/api/v1/leaderboards/duel/")


def ask_for_a_reset(browser, number):
    path = "/accounts/password/reset/"
    token = browser.cookies.get("csrftoken") or browser.get(path).cookies["csrftoken"]
    return browser.post(path, data={"email": f"{number}@example.org", "csrfmiddlewaretoken": token})


@pytest.mark.parametrize("ask", [ask_the_api, ask_for_a_reset])
def test_rate_limits_count_each_true_address(proxy, ask):
    def status(browser, number):
        browser.headers["X-Forwarded-For"] = f"192.0.2.{number}"
        return ask(browser, number).status_code

    with proxy.browser("127.0.0.3") as eager, proxy.browser("127.0.0.4") as other:
        assert 429 in (status(eager, number) for number in range(250))
        assert status(other, 255) in (200, 302)


def test_visitors_sockets_are_counted_by_true_address(proxy):
    with ExitStack() as stack:

        def first_frame(address, number=0):
            claim = {"X-Forwarded-For": f"192.0.2.{number}"}
            opened = stack.enter_context(proxy.socket("/ws/lobby/", address, **claim))
            return json.loads(opened.connection.recv(timeout=30))

        frames = [first_frame("127.0.0.5", n) for n in range(limits.SOCKETS_AN_ADDRESS + 1)]
        assert [frame["type"] for frame in frames].index("refused") == limits.SOCKETS_AN_ADDRESS
        assert first_frame("127.0.0.6")["type"] != "refused"


def test_an_ipv6_visitor_arrives_under_their_own_address(proxy):
    line = socket.create_connection(("::1", proxy.port))
    with proxy.tls.wrap_socket(line, server_hostname="localhost") as secure:
        secure.sendall(b"GET /lobby/ HTTP/1.0\r\nHost: localhost\r\n\r\n")
        assert b" 200 " in secure.recv(100)
    wait_until(lambda: " ::1 GET /lobby/ " in proxy.log, "the log")


def test_the_addresses_of_one_ipv6_network_count_as_one():
    same = ["2001:db8::1", "2001:db8::ffff:2"]
    others = ["2001:db8:0:1::1", "192.0.2.1", "::ffff:192.0.2.2", "::ffff:192.0.2.3"]
    assert len(set(map(counted_as, same))) == 1
    assert len(set(map(counted_as, same + others))) == 1 + len(others)


def test_the_proxy_logs_addresses_and_no_secret_link(proxy):
    with proxy.browser("127.0.0.7") as browser:
        visit_every_link(browser)
    wait_until(lambda: "127.0.0.7 GET /lobby/ 200" in proxy.log, "the log")
    assert SECRET not in proxy.log
    for shown in ("/guest/[hidden]", "/matches/4fJx0qLr8ZpA/[hidden]", "/accounts/login/"):
        assert f"127.0.0.7 GET {shown} " in proxy.log


def test_a_proxy_in_trouble_logs_no_secret_link_either(proxy):
    with Nginx(proxy.site) as nginx, nginx.browser("127.0.0.7") as browser:
        # It now has nowhere to put a large body, as on a full disk.
        (nginx.folder / "client_body").rmdir()
        assert browser.post(f"/guest/{SECRET}/", content=b"x" * 500_000).status_code == 500
        wait_until(lambda: " 500 " in nginx.log, "the log")
        assert SECRET not in nginx.log


def test_every_service_of_the_compose_file_rotates_its_log():
    for service in SERVICES.values():
        assert set(service["logging"]["options"]) == {"max-size", "max-file"}
