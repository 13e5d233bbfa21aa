"""Layers settle which rule wins, and each kind of board keeps its rules to itself."""

import re

import pytest
from playwright.sync_api import expect

from dominoes_site.web.assets.files import assets
from games.engine import GAMES
from tests.browser.table.seeing import switch_print
from tests.support.matches import make_user
from tests.support.programs import ROOT
from tests.support.replays import played_out
from tests.support.tournaments import Evening

CSS = ROOT / "static" / "css"
LAYERS = ["base", "components", "page", "board", "mode", "large-print"]
KINDS = sorted({rules.board_kind for rules in GAMES.values()})
#: A phone, a phone on its side, and a desktop.
SCREENS = [(360, 640), (640, 360), (1440, 900)]

#: The layers that a stylesheet declares first, and whatever it has outside them.
OUTLINE = """(text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  const [first, ...rest] = sheet.cssRules;
  const declared = [...(first.nameList ?? [])];
  const isLayered = (rule) => rule instanceof CSSLayerBlockRule && declared.includes(rule.name);
  return { declared, outside: rest.filter((rule) => !isLayered(rule)).map((rule) => rule.cssText) };
}"""

#: A stylesheet as the browser understands it, apart from its pictures.
PARSED = r"""(text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return [...sheet.cssRules].map((rule) => rule.cssText).join("").replace(/url\(".*?"\)/g, "url()")
    .replace(/\s+/g, " ").split(/(?<=[;{}])/);
}"""

#: The elements whose styles change when the page's stylesheets are taken in the opposite order.
CHANGED_BY_REVERSING = r"""() => {
  const texts = [...document.styleSheets].flatMap((linked) => {
    linked.disabled = true;
    // In a bundle, each source begins by declaring the layers.
    return [...linked.cssRules].map((rule) => rule.cssText).join("").split(/(?=@layer base,)/);
  });
  const names = [...new Set(texts.join("").match(/[a-z-]+(?=: )/g))];
  // One of each kind will do, as a table has hundreds of tiles and moves.
  const kindOf = (node) => (node ? kindOf(node.parentElement) + node.tagName + node.classList : "");
  const all = [...document.querySelectorAll("body, body *")];
  const nodes = [...new Map(all.map((node) => [kindOf(node), node])).values()];
  const stylesUnder = (order) => {
    document.adoptedStyleSheets = order.map((text) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      return sheet;
    });
    return nodes.map((node) => [null, "::before", "::after"]
      .map((pseudo) => getComputedStyle(node, pseudo))
      .filter((style) => style.content !== "none")
      .map((style) => names.map((name) => style.getPropertyValue(name)))
      .join());
  };
  const [before, after] = [texts, texts.toReversed()].map(stylesUnder);
  document.adoptedStyleSheets = [];
  for (const linked of document.styleSheets) linked.disabled = false;
  return nodes.filter((_, index) => before[index] !== after[index])
    .map((node) => node.cloneNode().outerHTML);
}"""


def changed_by_reversing(page):
    changed = []
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        changed += page.evaluate(CHANGED_BY_REVERSING)
    return changed


def test_every_rule_is_in_a_declared_layer(new_page):
    page = new_page()
    # Overrides can't be: the rules of other packages are in no layer, and so beat every layer.
    ours = [path for path in CSS.rglob("*.css") if path.parent.name != "overrides"]
    texts = {str(path): path.read_text() for path in ours}
    texts["chosen-game.css"] = page.request.get("/chosen-game.css").text()
    for name, text in texts.items():
        assert page.evaluate(OUTLINE, text) == {"declared": LAYERS, "outside": []}, name
        assert "@import" not in text, name


def test_a_stylesheet_means_the_same_once_it_is_minified(new_page):
    page = new_page()
    for path in CSS.rglob("*.css"):
        served = assets()[path.relative_to(CSS.parent).as_posix()].content.decode()
        assert page.evaluate(PARSED, served) == page.evaluate(PARSED, path.read_text()), path


def test_rules_that_depend_on_their_order_are_found(new_page):
    page = new_page()
    page.set_content("<style>p { order: 1 }</style><style>p { order: 2 }</style><p></p>")
    assert page.evaluate(CHANGED_BY_REVERSING) == ["<p></p>"]


def test_pages_look_the_same_with_their_stylesheets_reversed(new_page):
    evening, player = Evening(), make_user()
    page = new_page(evening.organiser, reduced_motion="reduce")
    for path in ("/", f"/players/{player.username}/", f"{evening.url}entrants/"):
        page.goto(path)
        assert changed_by_reversing(page) == [], path


@pytest.mark.parametrize("game", ["mexican-train", "partners"])
def test_a_table_links_its_own_board_and_looks_the_same_reversed(new_page, game):
    match, _ = played_out(game)
    page = new_page(reduced_motion="reduce")
    page.goto(f"/matches/{match.id}/replay/?move=12")
    expect(page.locator(".tile-laid").first).to_be_visible()
    linked = re.findall(r"/css/boards/(\w+)\.css", page.content())
    assert linked == [match.rules.board_kind]
    assert changed_by_reversing(page) == []
    switch_print(page)
    assert changed_by_reversing(page) == []


def words_in(paths):
    return {word for path in paths for word in re.findall(r"[\w-]+", path.read_text())}


def test_only_a_boards_own_stylesheet_knows_its_kind():
    assert sorted(path.stem for path in CSS.glob("boards/*.css")) == KINDS
    scripts = set(ROOT.glob("static/js/**/*.js"))
    boards = set(ROOT.glob("static/js/boards/*/*.js"))
    shared = [*(scripts - boards), *ROOT.glob("templates/**/*.html")]
    particular = words_in(boards) - words_in(shared)
    assert {"fold-upright", "train-label"} <= particular
    for path in [*CSS.glob("table/*.css"), *CSS.glob("replay/*.css")]:
        text = path.read_text()
        assert "data-kind" not in text, path
        assert not particular & set(re.findall(r"\.([a-z][\w-]*)", text)), path
