"""Joining and minifying must leave every module meaning what it did."""

import json
import subprocess

import pytest
from rjsmin import jsmin

from dominoes_site.web.assets.files import assets
from dominoes_site.web.assets.joining import UnjoinableError, as_function, as_whole_stylesheet
from tests.support.programs import ROOT, require_program

#: Has every module make its exports, both as it is written and as it is in its bundle.
COMPARE_EXPORTS = """
const make = (name) => (made[name] ??= bundled[name](make));
for (const name of names) {
  assert.deepEqual(Object.keys(make(name)).sort(), Object.keys(await import(`./${name}`)), name);
}
"""
#: Their modules need no page to be loaded.
LIBRARIES = ("js/boards/", "js/fair/", "js/review/", "js/state/", "js/table/table.js", "js/tiles/")


def node(script):
    command = [require_program("node"), "--input-type=module"]
    done = subprocess.run(
        command, input=script, cwd=ROOT / "static", capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-1500:]
    return done.stdout


def test_modules_are_run_once_and_in_the_order_of_their_imports():
    sources = {
        "js/a/one.js": 'console.log("one");\nexport const { x, y } = { x: 1, y: 2 };',
        "js/a/two.js": 'export { x } from "./one.js";\nexport class Z {}\nconsole.log("two") //',
        "js/b/three.js": 'import {\n  x,\n  Z,\n} from "../a/two.js";\nimport "../a/one.js";\n'
        "console.log(x, Z.name);",
    }
    page = """globalThis.document = {
      addEventListener: (_, start) => start(),
      querySelectorAll: () => ["js/none.js", "js/b/three.js", "js/a/two.js"]
        .map((name) => ({ getAttribute: () => name })),
    };
    globalThis.reportError = () => console.log("reported");
    """
    joined = "".join(as_function(name, source) for name, source in sources.items())
    starter = (ROOT / "static/js/lib/starter.js").read_text()
    assert node(page + joined + starter).splitlines() == ["reported", "one", "two", "1 Z"]


@pytest.mark.parametrize(
    "source",
    [
        "export default 1;",
        "export let count = 0;",
        "const a = 1;\nexport { a };",
        'export * from "./a.js";',
        'import a from "./a.js";',
        'import * as a from "./a.js";',
        'import { a as b } from "./a.js";',
        'import { a } from "a";',
        'const a = () => import("./a.js");',
        "const a = import.meta.url;",
        "const a = `${b ? `c  d` : e}`;",
    ],
)
def test_a_module_that_would_not_survive_is_refused(source):
    with pytest.raises(UnjoinableError, match=r"js/new\.js"):
        as_function("js/new.js", source)


@pytest.mark.parametrize("source", ['@import "a.css";', "a { background: url(a.png) }"])
def test_a_stylesheet_that_depends_on_its_address_is_refused(source):
    with pytest.raises(UnjoinableError, match=r"css/new\.css"):
        as_whole_stylesheet("css/new.css", source, str)


def test_every_bundle_parses_and_gives_the_exports_of_its_sources():
    bundles = [assets()[name].content for name in assets() if name.startswith("bundles/js/")]
    names = [name for name in assets() if name.startswith(LIBRARIES)]
    assert len(names) > 20
    node(
        'import assert from "node:assert/strict";'
        f"const names = {json.dumps(names)}, made = {{}};"
        "globalThis.document = { addEventListener() {} };"
        + b"".join(bundles).decode()
        + COMPARE_EXPORTS
    )


@pytest.mark.slow
def test_the_minifier_changes_nothing_but_spaces_and_comments(tmp_path):
    """It parses nothing. So TypeScript and Biome parse and print each module, before and after."""
    tsc, biome = (require_program(ROOT / "node_modules/.bin" / name) for name in ("tsc", "biome"))
    names = [name for name in assets() if name.startswith("js/")]
    for name in names:
        source = (ROOT / "static" / name).read_text()
        for folder, text in (("before", source), ("after", jsmin(source))):
            (tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / folder / name).write_text(text)
    printing = "--allowJs --noCheck --removeComments --target esnext --module preserve --outDir out"
    for command in (
        [tsc, *printing.split(), *tmp_path.rglob("*.js")],
        [biome, "format", "--write", "--expand=never", "out"],
    ):
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    for name in names:
        before, after = (tmp_path / "out" / folder / name for folder in ("before", "after"))
        assert after.read_text() == before.read_text(), name
