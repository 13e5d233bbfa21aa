"""The check that `make check` runs finds each kind of fault, and the words are players' own."""

import re

import pytest
from babel.messages.pofile import write_po

from tests.support.programs import require_program
from tests.tools import catalogs

TEMPLATE = """{% load i18n %}
  {% blocktranslate %}<b>{{ name }}</b> passed.{% endblocktranslate %}
  {% blocktranslate count n=n %}{{ n }} tile{% plural %}{{ n }} tiles{% endblocktranslate %}
"""
PASSED = "<b>%(name)s</b> passed."


@pytest.fixture
def project(tmp_path):
    """A project of one template, with a whole Spanish catalog."""
    require_program("xgettext")
    (tmp_path / "page.html").write_text(TEMPLATE)
    catalogs.update(["es"], tmp_path, tmp_path)
    path = catalogs.path_of("es", "django", tmp_path)
    catalog = catalogs.read(path)
    catalog[PASSED].string = "<b>%(name)s</b> pasó."
    catalog["%(n)s tile"].string = ("%(n)s ficha", *["%(n)s fichas"] * (catalog.num_plurals - 1))
    with path.open("wb") as file:
        write_po(file, catalog)
    catalogs.update(["es"], tmp_path, tmp_path)
    assert faults_in(tmp_path) == []
    return tmp_path


def faults_in(project):
    return [fault.split(": ", 1)[1] for fault in catalogs.faults(["es"], project, project)]


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"<b>%(name)s</b> pasó."', '""', "is not translated"),
        ('"%(n)s fichas"', '""', "is not translated"),
        ('msgid "<b>', '#, fuzzy\nmsgid "<b>', "is fuzzy"),
        ("%(name)s</b> pasó", "%(nombre)s</b> pasó", "placeholders or tags changed"),
        ("</b> pasó", " pasó", "placeholders or tags changed"),
        ('"%(n)s ficha"', '"una ficha"', "placeholders or tags changed"),
        ("pasó.", "pasó al 100%.", "placeholders or tags changed"),
        ("; plural=", "; plural=n > 9 ? 0 : ", "has changed since it was compiled"),
        ("pasó", "no jugó", "has changed since it was compiled"),
    ],
)
def test_a_fault_in_a_catalog_is_found(project, old, new, fault):
    edit(catalogs.path_of("es", "django", project), old, new)
    assert fault in faults_in(project)[0]


def test_a_reworded_message_fails_until_it_is_translated_again(project):
    edit(project / "page.html", "passed", "knocked")
    missing = "'<b>%(name)s</b> knocked.' is not translated"
    assert faults_in(project) == [missing, f"{PASSED!r} is no longer used"]
    catalogs.update(["es"], project, project)
    assert faults_in(project) == [missing]


@pytest.mark.parametrize("domain", catalogs.DOMAINS)
def test_the_spanish_avoids_words_that_are_vulgar_somewhere(domain):
    catalog = catalogs.read(catalogs.path_of("es", domain))
    text = " ".join(form for message in catalog for form in catalogs.forms(message.string))
    assert "ficha" in text
    assert re.findall(r"\b(?:co[gj][aeiíoó]\w*|chuchas?)\b", text, re.IGNORECASE) == []


@pytest.mark.parametrize("domain", catalogs.DOMAINS)
def test_a_dupla_is_only_ever_a_pair_of_players(domain):
    catalog = catalogs.read(catalogs.path_of("pt-br", domain))
    duplas = [one for one in catalog if "dupla" in " ".join(catalogs.forms(one.string)).lower()]
    of_pairs = re.compile(r"side|pair|partner|alone", re.IGNORECASE)
    assert duplas
    assert [one.id for one in duplas if not of_pairs.search(str(one.id))] == []
