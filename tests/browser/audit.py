"""Checks that every page must pass. Call `audit(page)` once the page shows what you want judged.

Each check also stands alone, and returns what it found wrong as a list of sentences.
"""

from functools import cache
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1440, "height": 900}
SMALLEST_TARGET = 44

# Layouts that follow a ResizeObserver take two frames to settle.
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"

RUN_AXE = """async (options) => {
  const { violations } = await axe.run(document, { resultTypes: ["violations"], ...options });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((one) => `${id}: ${one.target} ${one.failureSummary}`));
}"""

FIND_SMALL_TARGETS = """(smallest) => {
  const controls = "a[href], button, input, select, textarea, summary, [role=button], [role=tab]";
  const isShown = (node) => node.checkVisibility({ visibilityProperty: true })
    && getComputedStyle(node).clipPath !== "inset(50%)";
  const isInSentence = (node) => getComputedStyle(node).display === "inline"
    && [...node.parentNode.childNodes].some((near) => near.nodeType === 3 && /\\w/.test(near.data));
  const isLarge = (node) => {
    const { width, height } = node.getBoundingClientRect();
    return Math.round(Math.min(width, height)) >= smallest;
  };
  return [...document.querySelectorAll(controls)]
    .filter((node) => isShown(node) && !isInSentence(node))
    .filter((node) => ![node, ...(node.labels ?? [])].some(isLarge))
    .map((node) => {
      const { width, height } = node.getBoundingClientRect();
      return `${Math.round(width)}x${Math.round(height)} target: ${node.outerHTML.slice(0, 120)}`;
    });
}"""


@cache
def _axe_source():
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm install`")
    return AXE.read_text(encoding="utf-8")


def serious_violations(page, only=None):
    """What axe-core rates serious or critical, under all of its rules or `only` those listed."""
    if page.evaluate("typeof axe") == "undefined":
        # Evaluated rather than added as a script, which the site's CSP would refuse.
        page.evaluate(f"() => {{ {_axe_source()} }}")
    return page.evaluate(RUN_AXE, {"runOnly": only} if only else {})


def small_targets(page):
    """Controls under 44 px either way. A label counts for its input; links in prose are exempt."""
    return page.evaluate(FIND_SMALL_TARGETS, SMALLEST_TARGET)


def sideways_scroll(page):
    extra = page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )
    return [f"the page scrolls sideways by {extra} px"] if extra > 0 else []


def missing_metadata(page):
    found = page.evaluate(
        """() => ({
          title: document.title.split("·")[0].trim(),
          description: document.querySelector("meta[name=description]")?.content.trim(),
          icon: document.querySelector("link[rel=icon]")?.href,
        })"""
    )
    return [f"the page has no {name}" for name, value in found.items() if not value]


def audit(page):
    """Run every check on the page as it stands, at its present size and theme."""
    checks = (missing_metadata, sideways_scroll, small_targets, serious_violations)
    _require_none(page, [problem for check in checks for problem in check(page)])


def audit_everywhere(page):
    """Audit at phone and desktop sizes, in light and dark. The page is left as a dark desktop."""
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme="light")
        page.evaluate(TWO_FRAMES)
        audit(page)
        page.emulate_media(color_scheme="dark")
        _require_none(page, serious_violations(page, ["color-contrast", "link-in-text-block"]))


def _require_none(page, problems):
    assert not problems, "\n".join([f"{page.url} at {page.viewport_size}:", *problems])
