"""In a made-up language with no Latin letter, any Latin word is one that was never marked."""

import re
import string

import pytest
from babel.messages.mofile import write_mo

from tests.browser.languages import tour
from tests.browser.languages.reading import lines_with, listening
from tests.browser.table_page import PHONE
from tests.tools import catalogs

#: Neither Django nor allauth has a catalog for it, and `Intl` gives it no Latin letters.
CODE = "am"
LANGUAGES = [("en", "Английский"), (CODE, "Псевдо")]
CYRILLIC = "".join(chr(ord("а") + index) for index in range(26))
LETTERS = str.maketrans(string.ascii_letters, CYRILLIC + CYRILLIC.upper())


def disguised(text):
    prose, fixed = catalogs.FIXED.split(text), [*catalogs.FIXED.findall(text), ""]
    return "".join(
        words.translate(LETTERS) + kept for words, kept in zip(prose, fixed, strict=True)
    )


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo")
    for domain in catalogs.DOMAINS:
        catalog = catalogs.read(catalogs.path_of("es", domain))
        for message in filter(lambda message: message.id, catalog):
            texts = tuple(map(disguised, catalogs.forms(message.id)))
            message.string = texts if message.pluralizable else texts[0]
        path = catalogs.path_of(CODE, domain, folder).with_suffix(".mo")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            write_mo(file, catalog)
    return folder


@pytest.fixture(scope="module")
def site_variables(locales):
    (locales / "pseudo_settings.py").write_text(
        "from dominoes_site.settings import *\n"
        f"LANGUAGES = {LANGUAGES!r}\n"
        f"LOCALE_PATHS = [{str(locales)!r}]\n"
    )
    return {"DJANGO_SETTINGS_MODULE": "pseudo_settings", "PYTHONPATH": locales}


def untranslated(page):
    return lines_with(page, re.compile("[a-z]{2}").search)


@pytest.fixture
def page_for(new_page, settings, locales):
    settings.LOCALE_PATHS = [locales]
    options = PHONE | {"locale": CODE, "reduced_motion": "reduce"}
    return lambda player: listening(new_page(player, tour.EXPECTED_ERRORS, **options))


def test_an_unmarked_announcement_is_found_even_after_it_has_gone(page_for):
    page = page_for(None)
    page.goto("/learn/duel/")
    log = page.get_by_role("log")
    log.evaluate("(log) => log.append('Your turn')")
    log.evaluate("(log) => log.replaceChildren()")
    assert untranslated(page) == ["Your turn"]


@pytest.mark.parametrize("part", tour.PARTS, ids=lambda part: part.__name__)
def test_nothing_is_left_untranslated(page_for, part):
    found = [(stop, line) for stop, page in part(page_for) for line in untranslated(page)]
    assert not found, "\n".join(map(str, found))
