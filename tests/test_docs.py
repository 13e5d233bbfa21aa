import doctest
import re
import subprocess
import sys
import tomllib
from importlib.metadata import version

import pytest

from tests.support.programs import ROOT

README = ROOT / "README.md"
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
LINK = re.compile(r'(?:\]\(|<img src=")(?!https?:)([^)#"]*)#?([^)"]*)')
FOLDERS = r"\.ci|accounts|deploy|docs|dominoes_site|games|lobby|ratings|static|templates|tests"
#: Whoever deploys the site makes this one.
NOT_COMMITTED = {"deploy/.env"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def test_the_python_example_runs():
    failed, tried = doctest.testfile(str(ROOT / "docs/reference/api.md"), module_relative=False)
    assert (failed, tried > 0) == (0, True)


@each_page
def test_every_link_and_image_leads_somewhere(page):
    broken = []
    for path, anchor in LINK.findall(read(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert not broken


@each_page
def test_every_path_that_is_named_exists(page):
    code = " ".join(re.findall(r"`+([^`]+)`+", read(page)))
    # A placeholder such as <game> ends the part that can be checked.
    paths = set(re.findall(rf"(?<!\S)(?:{FOLDERS})/[\w./-]*", code))
    assert [path for path in paths - NOT_COMMITTED if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    links = {ROOT / path for path in re.findall(r"\]\((\S+\.md)\) \|", read(README))}
    assert links == set(PAGES) - {README}


def test_the_changelog_begins_with_this_version():
    declared = tomllib.loads(read(ROOT / "pyproject.toml"))["project"]["version"]
    assert re.search(r"^## (.*)$", read(ROOT / "CHANGELOG.md"), re.MULTILINE)[1] == declared


@pytest.mark.parametrize("word", ["--version", "version"])
def test_the_command_prints_the_sites_own_version(word):
    printed = subprocess.check_output([sys.executable, ROOT / "manage.py", word], text=True)
    assert printed == version("dominoes") + "\n"


def read(path):
    return path.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", read(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}
