import re

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import CHROMIUMS, require_program
from tests.support.site import session_of

PATIENCE_MS = 20_000
#: A round that a test deals from a record has no commitments, so 404 is its proof's true answer.
PROOF = re.compile(r"/deals/\d+/$")
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    chromium = require_program(*CHROMIUMS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(site, browser):
    """Opens a page in a browser of its own, as `player` if one is given.

    Other options go to Playwright's `new_context`. A console error fails the test, unless it
    holds one of the `expected_errors`.
    """
    contexts, errors = [], []

    def open_page(player=None, expected_errors=(), **options):
        # A service worker costs each new browser a start-up, and hides requests from `page.route`.
        context = browser.new_context(base_url=site.url, **{"service_workers": "block"} | options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        if player:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_of(player)}
            context.add_cookies([{**cookie, "url": site.url}])

        def note(text):
            if not any(expected in text for expected in expected_errors):
                errors.append(text)

        def read_console(line):
            has_no_proof = "404" in line.text and PROOF.search(line.location["url"])
            if line.type == "error" and not has_no_proof:
                note(line.text)

        context.on("console", read_console)
        context.on("weberror", lambda error: note(str(error.error.stack or error.error)))
        return context.new_page()

    yield open_page
    seen = list(errors)
    for context in contexts:
        context.close()
    assert not seen
