"""WebKit would run a page's modules before its stylesheets came, and they measure the page."""

import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx

from tests.smoke.browsers import WebKit
from tests.support.site import Site

LATE_SECONDS = 1.5
NOTE_MISSING_STYLESHEETS = b"""
window.missing = [...document.querySelectorAll("link[rel=stylesheet]")]
  .filter((link) => !link.sheet).map((link) => link.href);
"""


@contextmanager
def slow_link(site):
    """The site, with the table's stylesheet late, and a first module that notes what is missing."""

    class Relay(BaseHTTPRequestHandler):
        def do_GET(self):
            answer = http.get(self.path)
            if self.path.endswith("/table.css"):
                time.sleep(LATE_SECONDS)
            self.send_response(answer.status_code)
            self.send_header("Content-Type", answer.headers["Content-Type"])
            self.end_headers()
            self.wfile.write(answer.content)
            if self.path.endswith("/site.js"):
                self.wfile.write(NOTE_MISSING_STYLESHEETS)

    http = httpx.Client(base_url=site.url, trust_env=False)
    with http, ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_port}"
        finally:
            relay.shutdown()


def test_modules_wait_for_a_late_stylesheet():
    with Site() as site, slow_link(site) as url, WebKit().session() as browser:
        browser.open(f"{url}/learn/draw/")
        assert browser.evaluate("window.missing") == []
        assert browser.evaluate("document.querySelectorAll('.held').length") > 0
