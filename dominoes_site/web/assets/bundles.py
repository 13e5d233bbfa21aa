"""Which sources travel together. Each request costs a round trip, so a page should make few.

A page fetches a whole bundle for any part of it, and so does a release that changes any part.
"""

import posixpath

#: By the start of a source's name, of which the longest counts. Any other folder is its own bundle.
BUNDLES = {
    "css/site/": "css/site",
    "css/site/emblems.css": "css/table",
    "css/table/": "css/table",
    "css/table/cribbage.css": "css/cribbage",
    "css/tiles.css": "css/table",
    "js/boards/boards.js": "js/site",
    "js/boards/view.js": "js/table",
    "js/device/": "js/site",
    "js/fair/": "js/live",
    "js/lib/": "js/site",
    "js/lobby/": "js/pages",
    "js/notifications/": "js/site",
    "js/pages/every-page.js": "js/site",
    "js/review/": "js/table",
    "js/state/": "js/site",
    "js/table/": "js/table",
    "js/table/panels/cribbage.js": "js/cribbage",
    "js/table/panels/pegging.js": "js/cribbage",
    "js/tiles/": "js/site",
    "js/tournaments/": "js/pages",
}
#: Starts the modules that a page names.
STARTER = "js/lib/starter.js"
#: Scripts that are not modules, and that browsers load as they are.
CLASSIC = ("/worker.js", "/theme.js")


def bundle_of(source: str) -> str | None:
    """The static name of the bundle that holds this file, if any does."""
    suffix = posixpath.splitext(source)[1]
    if not source.startswith(("css/", "js/")) or source.endswith(CLASSIC):
        return None
    start = max(filter(source.startswith, BUNDLES), key=len, default="")
    return f"bundles/{BUNDLES.get(start, posixpath.dirname(source))}{suffix}"
