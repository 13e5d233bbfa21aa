"""Everything that a page has ever shown or announced, and which of its words are foreign."""

import re

from tests.tools import catalogs

WORD = re.compile(r"[^\W\d_]{2,}")
#: Names that the tests give, a guest's tag, the site's name, addresses and a time zone.
NOT_PROSE = re.compile(r"player\d+|\b[0-9A-F]{4}\b|\bDominoes\b|\S+@\S+|https?://\S+|\bUTC\b")

LISTEN = """
  window.everSaid = new Set();
  const SPOKEN = ["alt", "aria-label", "aria-valuetext", "data-empty", "placeholder", "title"];
  const NOT_OURS = "script, style, noscript, code, pre, kbd, time, body [lang]";
  function hear(node) {
    if (node.nodeType === Node.TEXT_NODE) {
      if (node.parentElement && !node.parentElement.closest(NOT_OURS)) everSaid.add(node.data);
    } else if (node.nodeType === Node.ELEMENT_NODE && !node.closest(NOT_OURS)) {
      for (const name of SPOKEN) everSaid.add(node.getAttribute(name) ?? "");
      if (node.matches("meta[name=description]")) everSaid.add(node.content);
      node.childNodes.forEach(hear);
    }
  }
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      (type === "childList" ? addedNodes : [target]).forEach(hear);
    }
  }).observe(document, {
    subtree: true, childList: true, characterData: true, attributeFilter: SPOKEN,
  });
"""


def listening(page):
    """Call before the page goes anywhere."""
    page.add_init_script(f"{{ {LISTEN} }}")
    return page


def all_said(page):
    """Since the page was loaded, including whatever is hidden or has gone again."""
    return [text.strip() for text in page.evaluate("[...everSaid]") if text.strip()]


def vocabulary(language):
    """Every word in a language's catalogs."""
    texts = (
        catalogs.FIXED.sub(" ", text)
        for domain in catalogs.DOMAINS
        for message in catalogs.read(catalogs.path_of(language, domain))
        for text in catalogs.forms(message.string)
        if message.id
    )
    return set(WORD.findall(" ".join(texts).lower()))


def lines_with(page, is_foreign):
    """What the page has said that has a foreign word in it."""
    return [
        line
        for line in all_said(page)
        if any(map(is_foreign, WORD.findall(NOT_PROSE.sub(" ", line).lower())))
    ]
