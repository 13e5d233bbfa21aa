"""Browsers keep a static file for good, so its address changes when it does, and only then."""

import gzip
import re
import shutil
from urllib.parse import urljoin

import pytest
from django.templatetags.static import static

from dominoes_site.web.assets.files import Assets, assets
from tests.support.programs import ROOT

GZIP = {"Accept-Encoding": "gzip, br"}
BUNDLE = "bundles/js/table.js"


@pytest.fixture
def sources(settings, tmp_path):
    settings.STATICFILES_DIRS = [shutil.copytree(ROOT / "static", tmp_path / "static")]
    return tmp_path / "static"


def versions():
    release = Assets()
    return {name: release[name].version for name in release if re.match("bundles/|css/", name)}


@pytest.mark.parametrize(
    ("source", "addition", "changed"),
    [
        ("js/lib/dom.js", "export const more = 1;", {"bundles/js/site.js"}),
        ("js/boards/trains/layout.js", "console.log(1);", {"bundles/js/boards/trains.js"}),
        ("js/live/page.js", "// A comment.", set()),
        ("css/site/base.css", "/* A comment. */", set()),
        ("css/table/hand.css", "a { top: 0 }", {"css/table/hand.css", "bundles/css/table.css"}),
        ("emblems/owl.svg", "<!---->", {"css/site/emblems.css", "bundles/css/table.css"}),
    ],
)
def test_a_release_changes_only_the_addresses_of_what_changed(sources, source, addition, changed):
    before = versions()
    with (sources / source).open("a") as file:
        file.write(addition)
    assert {name for name, version in versions().items() if version != before[name]} == changed


@pytest.mark.parametrize("name", [BUNDLE, "icons/icon-192.png", "django_htmx/htmx-2.min.js"])
def test_a_file_is_kept_for_good_only_under_its_own_version(client, name):
    current = client.get(static(name))
    assert current["Cache-Control"] == "public, max-age=31536000, immutable"
    # As a page that was left open over a release asks for it.
    earlier = client.get(f"/static/0123456789/{name}")
    assert (earlier["Cache-Control"], earlier.content) == ("no-cache", current.content)
    again = client.get(f"/static/0123456789/{name}", headers={"If-None-Match": earlier["ETag"]})
    assert again.status_code == 304


def test_a_file_is_compressed_once_for_those_who_accept_that(client, monkeypatch):
    first = client.get(static(BUNDLE), headers=GZIP)
    monkeypatch.delattr(gzip, "compress")
    assert client.get(static(BUNDLE), headers=GZIP).content == first.content
    assert (first["Content-Encoding"], first["Vary"]) == ("gzip", "Accept-Encoding")
    assert gzip.decompress(first.content) == client.get(static(BUNDLE)).content
    assert "Content-Encoding" not in client.get(static("icons/icon-192.png"), headers=GZIP)


@pytest.mark.django_db
@pytest.mark.parametrize("name", ["js/none.js", "js", "../manage.py", "js/../js/lib/dom.js", "%00"])
def test_only_static_files_are_served(client, name):
    assert client.get(f"/static/0123456789/{name}").status_code == 404


def test_a_file_can_only_be_read(client):
    assert client.post(static(BUNDLE)).status_code == 405


def test_while_debugging_an_edit_shows_at_once(client, settings, sources):
    settings.DEBUG = True
    for text in ("a{top:0}", "a{top:1px}"):
        (sources / "css/site/base.css").write_text(text)
        assert client.get(static("bundles/css/site.css")).text.split()[0] == text


@pytest.mark.django_db
def test_while_debugging_a_page_loads_modules_as_they_are_written(client, settings):
    settings.DEBUG = True
    address = re.search(r'src="([^"]+/every-page.js)"', client.get("/").text)[1]
    for name in ("pages/every-page.js", "lib/tabs.js"):
        answer = client.get(urljoin(address, f"../{name}"))
        assert answer.content == (ROOT / "static/js" / name).read_bytes()
        assert answer["Cache-Control"] == "no-cache"


def test_a_template_loads_no_module_by_itself_that_imports_another():
    """It would get second copies of modules that the bundles hold."""
    alone = re.compile(r"""type="module" src="\{% static '(.+?)'""")
    pages = ROOT.glob("templates/**/*.html")
    names = [name for page in pages for name in alone.findall(page.read_text())]
    assert "js/offline/retry.js" in names
    assert [name for name in names if b"\nimport " in b"\n" + assets()[name].content] == []


@pytest.mark.django_db
def test_the_worker_changes_with_the_page_that_it_keeps(client, settings):
    def version():
        return re.search(r'"version": "(\w+)"', client.get("/service-worker.js").text)[1]

    before = version()
    assert version() == before
    settings.SITE_NAME = "The Double Six"
    assert version() != before
