"""In every language each page passes its audits at 360 px, and no word is cut or covered."""

import pytest
from django.conf import settings

from tests.browser.audit import serious_violations, sideways_scroll, small_targets
from tests.browser.languages import tour
from tests.browser.table.seeing import hard_to_see, show_on, switch_print
from tests.browser.table_page import PHONE

#: Words that are split over two lines, that stick out of their button or of whatever hides them,
#: or that run into another word.
CUT_WORDS = r"""() => {
  // These scroll sideways, hang a letter outside their button, or drop a detail that has no room.
  const UNCONFINED = "svg, pre, select, .prospects, .end, .large-print .seat-detail";
  const root = document.querySelector("dialog[open]") ?? document.body;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const confines = (node) => node.matches("button, .button, .earlier")
    || /hidden|clip/.test(getComputedStyle(node).overflowX);
  const collide = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > -2
    && Math.abs(one.top + one.bottom - other.top - other.bottom) < one.height;
  const cut = new Set();
  const placed = [];
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (!text.parentElement.checkVisibility({ visibilityProperty: true })) continue;
    // A name or an address may wrap anywhere.
    if (text.parentElement.closest(UNCONFINED) || /player\d|@|:\/\//.test(text.data)) continue;
    let frame = text.parentElement;
    while (frame !== root && !confines(frame)) frame = frame.parentElement;
    const { left, right, width } = frame.getBoundingClientRect();
    if (width <= 1) continue;
    for (const { 0: word, index } of text.data.matchAll(/\p{L}+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const boxes = [...range.getClientRects()];
      const sticksOut = boxes.some((box) => box.left < left - 1 || box.right > right + 1);
      if (boxes.length > 1 || (frame !== root && sticksOut)) cut.add(`"${word}" is cut`);
      const [box] = boxes;
      // A table lays its panels over each other on purpose.
      if (!box || text.parentElement.closest("main.table")) continue;
      const under = placed.find((other) => other.text !== text && collide(box, other.box));
      if (under) cut.add(`"${word}" runs into "${under.word}"`);
      placed.push({ text, word, box });
    }
  }
  return [...cut];
}"""


def problems_of(page):
    show_on(page, "desktop")
    found = [f"on a desktop, {problem}" for problem in page.evaluate(CUT_WORDS)]
    show_on(page, "phone")
    found += [*page.evaluate(CUT_WORDS), *serious_violations(page)]
    if not page.locator("main.table").count():
        return [*found, *sideways_scroll(page), *small_targets(page)]
    found += hard_to_see(page)
    switch_print(page)
    large = [*page.evaluate(CUT_WORDS), *hard_to_see(page)]
    found += [f"in large print, {problem}" for problem in large]
    switch_print(page)
    return found


def test_a_cut_word_is_found(new_page):
    page = new_page()
    page.set_content(
        '<p style="width: 40px; overflow: hidden">Clasificatoria</p><p>Amistosa</p>'
        '<p style="width: 40px; overflow-wrap: anywhere">Locomotora</p>'
        '<p>trofeos <a style="margin-left: -12px">Partida</a></p>'
    )
    assert page.evaluate(CUT_WORDS) == [
        '"Clasificatoria" is cut',
        '"Locomotora" is cut',
        '"Partida" runs into "trofeos"',
    ]


@pytest.mark.parametrize("part", tour.PARTS, ids=lambda part: part.__name__)
@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_page_fits_a_phone_and_is_accessible(new_page, language, part):
    options = PHONE | {"locale": language, "reduced_motion": "reduce"}
    stops = part(lambda player: new_page(player, tour.EXPECTED_ERRORS, **options))
    found = [f"{stop}: {problem}" for stop, page in stops for problem in problems_of(page)]
    assert not found, "\n".join(found)
