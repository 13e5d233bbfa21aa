"""Draws `static/previews/`, the pictures that chat apps show for a link, with the site's tiles.

Run it as `python -m tests.tools.previews`. The pictures have no words, so they suit any language.
"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from dominoes_site.templatetags.previews import HEIGHT, WIDTH
from tests.support.programs import CHROMIUMS, require_program

STATIC = Path(__file__).parents[2] / "static"
BACK = None

#: The side of a half, and then each tile's halves, its centre's place in halves, and its tilt.
#: A tile that is tilted by 90 degrees stands upright. Some apps show only the middle square.
PICTURES = {
    "table": (
        118,
        [
            ((2, 3), -3.56, 0, 0),
            ((3, 6), -1.53, 0, 0),
            ((6, 6), 0, 0, 90),
            ((6, 4), 1.53, 0, 0),
            ((4, 1), 3.56, 0, 0),
        ],
    ),
    "tournament": (
        128,
        [
            ((4, 4), -2.8, 0.9, 90),
            ((5, 5), -1.4, 0.1, 90),
            ((6, 6), 0, -0.8, 90),
            ((3, 3), 1.4, 0.1, 90),
            ((2, 2), 2.8, 0.9, 90),
        ],
    ),
    "puzzle": (
        150,
        [
            ((5, 2), -2.7, 0.45, 72),
            ((6, 3), -1.38, 0.1, 81),
            (BACK, 0, -0.4, 90),
            ((4, 1), 1.38, 0.1, 99),
            ((3, 0), 2.7, 0.45, 108),
        ],
    ),
}

PAGE = """<!doctype html>
<link rel="stylesheet" href="css/site/base.css"><link rel="stylesheet" href="css/tiles.css">
<body style="height: 100vh; background: var(--felt); box-shadow: inset 0 0 0 18px var(--felt-deep)">
"""

LAY_TILES = """async ([half, tiles]) => {
  const { createTile, createTileBack } = await import("/js/tiles/tile.js");
  for (const [faces, x, y, tilt] of tiles) {
    const upright = tilt > 45;
    const tile = faces ? createTile(faces, { upright }) : createTileBack();
    tile.style = `--half: ${half}px; position: absolute; translate: -50% -50%;
      left: calc(50% + ${x * half}px); top: calc(50% + ${y * half}px);
      rotate: ${upright ? tilt - 90 : tilt}deg`;
    document.body.append(tile);
  }
}"""


def serve(route):
    if name := route.request.url.removeprefix("http://localhost/"):
        route.fulfill(path=STATIC / name)
    else:
        route.fulfill(body=PAGE, content_type="text/html")


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require_program(*CHROMIUMS))
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, color_scheme="light")
        page.route("**/*", serve)
        for name, picture in PICTURES.items():
            page.goto("http://localhost/")
            page.evaluate(LAY_TILES, picture)
            page.screenshot(path=STATIC / "previews" / f"{name}.png")


if __name__ == "__main__":
    main()
