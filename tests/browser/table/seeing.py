"""Checks that a table can be seen: nothing is covered, cut short or too small, on any screen."""

from tests.browser.audit import TWO_FRAMES, serious_violations, sideways_scroll, small_targets
from tests.browser.table_page import part

SCREENS = {
    "phone": {"width": 360, "height": 640},
    "phone on its side": {"width": 844, "height": 390},
    "tablet": {"width": 768, "height": 1024},
    "tablet on its side": {"width": 1024, "height": 768},
    "desktop": {"width": 1440, "height": 900},
}
SMALLEST_HALF = 20
SMALLEST_LARGE_PRINT = 18

#: Tiles and ends that are off the screen, or have something else on top of them.
OUT_OF_SIGHT = """() => [...document.querySelectorAll("[data-laid], .end, .held")]
  .filter((node) => node.checkVisibility({ visibilityProperty: true }))
  .filter(() => !document.querySelector("dialog[open]"))
  .filter((node) => {
    if (node.matches(".scrolls .held")) node.scrollIntoView({ block: "nearest" });
    const { left, top, right, bottom } = node.getBoundingClientRect();
    const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const own = node.matches(".held") ? node.contains(over) : over?.closest(".board");
    return !own || (!node.matches(".end") && (left < 0 || right > innerWidth));
  })
  .map((node) => `out of sight: ${node.outerHTML.slice(0, 90)}`)"""

SMALL_TILES = """(smallest) => [...document.querySelectorAll("[data-laid], .held .tile")]
  .map((node) => node.getBoundingClientRect())
  .map(({ width, height }) => Math.min(width, height))
  .filter((half) => half > 0 && half < smallest - 0.05)
  .slice(0, 1)
  .map((half) => `half a tile is ${half} px`)"""

#: Words in the open dialog, or else on the page, that are small, off the screen or on other words.
BAD_WORDS = """(smallest) => {
  const root = document.querySelector("dialog[open]") ?? document.querySelector(".table");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const [problems, seen] = [[], []];
  while (walker.nextNode()) {
    const [text, node] = [walker.currentNode.data.trim(), walker.currentNode.parentElement];
    if (!text || node.closest("svg, .visually-hidden, .note")) continue;
    if (!node.checkVisibility({ visibilityProperty: true })) continue;
    const size = parseFloat(getComputedStyle(node).fontSize);
    if (size < smallest) problems.push(`"${text}" is ${size} px`);
    const range = new Range();
    range.selectNode(walker.currentNode);
    for (let { left, right, top, bottom } of range.getClientRects()) {
      // A line's box is taller than its ink, and what scrolls or is clipped shows only in part.
      [top, bottom] = [top + size / 3, bottom - size / 3];
      for (let outer = node; outer !== root; outer = outer.parentElement) {
        if (getComputedStyle(outer).overflow === "visible") continue;
        const clip = outer.getBoundingClientRect();
        [left, right] = [Math.max(left, clip.left), Math.min(right, clip.right)];
        [top, bottom] = [Math.max(top, clip.top), Math.min(bottom, clip.bottom)];
      }
      if (left >= right || top >= bottom) continue;
      if (left < 0 || right > innerWidth) problems.push(`"${text}" is off the screen`);
      const under = seen.find((other) => other.left < right - 1 && left < other.right - 1
        && other.top < bottom && top < other.bottom);
      // The ellipsis of a long name has a box of its own.
      if (under && under.node !== node) problems.push(`"${text}" overlaps "${under.text}"`);
      seen.push({ node, text, left, right, top, bottom });
    }
  }
  const title = document.querySelector("h1");
  if (title.scrollWidth > title.clientWidth) problems.push("the title is cut short");
  return problems;
}"""


def show_on(page, screen):
    page.set_viewport_size(SCREENS[screen])
    settle(page)


def settle(page):
    """Wait for the layout, and skip to the end of whatever slides or holds off taps."""
    page.evaluate(
        f"""async () => {{
          await {TWO_FRAMES};
          for (const each of document.getAnimations()) {{
            if (each.effect.getComputedTiming().endTime < Infinity) each.finish();
          }}
        }}"""
    )


def is_large_print(page):
    return part(page, "large-print").get_attribute("aria-pressed") == "true"


def switch_print(page):
    part(page, "large-print").dispatch_event("click")
    settle(page)


def hard_to_see(page):
    return [
        *page.evaluate(OUT_OF_SIGHT),
        *page.evaluate(SMALL_TILES, SMALLEST_HALF),
        *page.evaluate(BAD_WORDS, SMALLEST_LARGE_PRINT if is_large_print(page) else 0),
        *sideways_scroll(page),
        *small_targets(page),
    ]


def check_on_every_screen(page, axe_on=()):
    """Check both prints on each screen. axe is slow, so it judges only the pairs in `axe_on`.

    Those are a screen and a print, such as `("tablet", "large")`. Wide screens get the dark theme.
    """
    problems = []
    for screen, size in SCREENS.items():
        page.emulate_media(color_scheme="dark" if size["width"] > 1000 else "light")
        show_on(page, screen)
        for switch in (False, True):
            if switch:
                switch_print(page)
            view = (screen, "large" if is_large_print(page) else "normal")
            found = hard_to_see(page) + (serious_violations(page) if view in axe_on else [])
            problems += [f"{view}: {problem}" for problem in found]
    assert not problems, "\n".join(problems)
