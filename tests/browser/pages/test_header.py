import pytest

from tests.browser.audit import TWO_FRAMES, sideways_scroll
from tests.support.matches import make_user

#: The header's links and buttons whose words run into a neighbour's, or are cut short.
CROWDED = """() => {
  const controls = [...document.querySelectorAll(".site-header :is(a, button)")]
    .filter((node) => node.checkVisibility());
  const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
    && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return controls
    .filter((node) => [node, ...node.querySelectorAll("span:not(.visually-hidden)")]
        .some((each) => each.scrollWidth > each.clientWidth + 1)
      || controls.some((other) => other !== node
        && overlap(node.getBoundingClientRect(), other.getBoundingClientRect())))
    .map((node) => node.textContent);
}"""


@pytest.mark.parametrize("name", [None, "margarita"])
def test_the_header_fits_at_every_width_in_every_language(new_page, name):
    page = new_page(name and make_user(name))
    for language in ("en", "es", "pt-br"):
        page.goto(f"/rules/duel/?lang={language}")
        for width in (360, 433, 640, 768, 834, 959, 960, 1024):
            page.set_viewport_size({"width": width, "height": 400})
            page.evaluate(TWO_FRAMES)
            assert page.evaluate(CROWDED) + sideways_scroll(page) == [], (language, width)
