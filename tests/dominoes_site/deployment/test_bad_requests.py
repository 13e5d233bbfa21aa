"""What a client sends, or leaves unread, can neither break the server nor fill its memory."""

import asyncio
import re
import socket

import pytest

from dominoes_site.web.overrides import BoundedSocket
from games.realtime.limits import WAITING_MESSAGES

LIMIT = 1024 * 1024
#: Far more than the system's own buffers hold.
FLOOD_BYTES = 100 * 1024 * 1024
UPGRADE = (
    b"GET /ws/lobby/ HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
#: With a mask of zeros, and the longest payload that a ping may have.
PING = b"\x89\xfd\0\0\0\0" + b"x" * 125
MESSAGE = b"\x81\x82\0\0\0\0{}"


@pytest.fixture
def browser(site):
    with site.browser() as browser:
        yield browser


@pytest.fixture
def line(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as line:
        yield line


def flood(line, piece):
    """Send without ever reading."""
    batch = piece * (LIMIT // len(piece))
    for _ in range(FLOOD_BYTES // LIMIT):
        line.sendall(batch)


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Content-Type", "a/b; x*=bad'x'%ff"),
        ("Content-Type", "a/b; x*=idna''%ff"),
        ("Content-Type", "a/b; x*=a; x*0=b"),
        ("Accept", "text/html, a/b; x*=bad'x'%ff"),
    ],
)
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_an_unreadable_media_type_is_refused(browser, method, header, value):
    url = "/api/v1/leaderboards/duel/?page=%31"
    response = browser.request(method, url, headers={header: value}, content=b"a=b")
    assert response.status_code == 400
    assert header in response.text


@pytest.mark.parametrize("charset", ["UTF-8", "unheard-of", "hex", "unicode_escape"])
def test_a_query_is_read_as_utf_8_whatever_charset_is_named(browser, charset):
    headers = {"Content-Type": f"a/b; charset={charset}"}
    assert browser.get("/api/v1/leaderboards/duel/?page=%31", headers=headers).status_code == 200
    assert "é" in browser.get("/accounts/login/?next=/%C3%A9%5Cud800", headers=headers).text


def test_a_visitor_cannot_move_the_sites_links_elsewhere(browser):
    """A reset link is made as these are, so it would go to whoever asked for it."""
    page = browser.get("/accounts/login/", headers={"Daphne-Root-Path": "https://elsewhere.test"})
    assert re.findall(r'"([^"]*)/accounts/password/reset/"', page.text) == [""]


def test_a_form_with_an_unreadable_part_is_refused(browser):
    part = "--B\r\nContent-Disposition: form-data; name=a; x*=a; x*0=b\r\n\r\nx\r\n--B--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=B"}
    assert browser.post("/accounts/login/", headers=headers, content=part).status_code == 400


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(LIMIT, 404), (LIMIT + 1, 413)])
def test_a_body_has_a_limit(browser, is_chunked, size, status):
    body = b"x" * size
    response = browser.post("/nowhere/", content=iter([body]) if is_chunked else body)
    assert response.status_code == status


@pytest.mark.parametrize(
    "beginning",
    [
        b"Content-Length: 300000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n11E1A300\r\n" + b"x" * (LIMIT + 1),
    ],
    ids=["announced", "chunked"],
)
def test_a_huge_body_is_refused_before_it_has_been_sent(line, beginning):
    line.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\n" + beginning)
    reply = line.recv(1000)
    assert reply.startswith(b"HTTP/1.1 413 ")
    assert str(LIMIT).encode() in reply


def test_pipelined_requests_wait_until_the_client_reads_its_replies(site, browser, line):
    static = re.search(r'"(/static/\w+/)', browser.get("/").text)[1]
    large_file = f"{static}drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    request = f"GET {large_file} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    logged = b"GET /jsi18n/ HTTP/1.1\r\nHost: last.test\r\nConnection: close\r\n\r\n"
    line.sendall(request * 20 + logged)
    # Time enough for the server to have answered them all.
    for _ in range(40):
        browser.get(large_file, headers={"Accept-Encoding": "identity"})
    assert "last.test" not in site.log

    replies = line.makefile("rb").read()
    assert re.findall(rb"HTTP/1.1 (\d+) ", replies) == [b"200"] * 20 + [b"400"]
    assert "last.test" in site.log


def test_a_socket_that_sends_and_never_reads_is_dropped(line):
    line.sendall(UPGRADE)
    assert line.recv(1000).startswith(b"HTTP/1.1 101 ")
    # Each ping earns a reply, and each message passes for a sign of life.
    with pytest.raises(ConnectionError):
        flood(line, PING * 100 + MESSAGE)


def test_only_so_many_messages_wait_for_a_socket_that_is_busy():
    busy = BoundedSocket()
    busy.client_addr, busy.application_queue = None, asyncio.Queue()
    for _ in range(1000):
        busy.onMessage(b"{}", False)
    assert busy.application_queue.qsize() == WAITING_MESSAGES
