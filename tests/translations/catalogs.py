"""Keeps the catalogs in step with the code. See `docs/languages.md`.

python -m tests.translations.catalogs update
python -m tests.translations.catalogs check
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation import to_locale

from tests import settings
from tests.translations.extraction import ROOT, SOURCES, marked_messages

LOCALES = ROOT / "dominoes_site" / "locale"
#: What a translation must carry over: placeholders, any other percent sign, and HTML tags.
FIXED = re.compile(r"%\(\w+\)[sd]|%[sd%]?|<[^>]*>")


def path_of(language: str, domain: str, locales: Path = LOCALES) -> Path:
    return locales / to_locale(language) / "LC_MESSAGES" / f"{domain}.po"


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def save(path: Path, catalog: Catalog) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_as_text(catalog))
    path.with_suffix(".mo").write_bytes(_compiled(catalog))


def update(path: Path, marked: Catalog) -> None:
    """Add the new messages, drop the unused, and compile. A reworded message starts empty."""
    catalog = read(path) if path.exists() else _empty(path.parents[1].name)
    catalog.update(marked, no_fuzzy_matching=True, update_creation_date=False)
    save(path, catalog)


def faults(path: Path, marked: Catalog) -> Iterator[str]:
    if not path.exists():
        yield "is missing"
        return
    catalog = read(path)
    wanted, held = _by_key(marked), _by_key(catalog)
    for key, message in (wanted | held).items():
        if fault := _fault(message, catalog.num_plurals) if key in wanted else "is no longer used":
            yield f"{message.id!r} {fault}"
    compiled = path.with_suffix(".mo")
    if not compiled.exists() or compiled.read_bytes() != _compiled(catalog):
        yield "has changed since it was compiled"


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A message's one text, or its singular and plurals."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _fault(message: Message, plurals: int) -> str | None:
    translations = forms(message.string)
    if not all(translations) or len(translations) != (plurals if message.pluralizable else 1):
        return "is not translated"
    if message.fuzzy:
        return "is fuzzy"
    fixed = Counter(FIXED.findall(forms(message.id)[-1]))
    if any(Counter(FIXED.findall(text)) != fixed for text in translations):
        return "has its placeholders or tags changed"
    return None


def _by_key(catalog: Catalog) -> dict[tuple[str | None, ...], Message]:
    return {(message.context, *forms(message.id)): message for message in catalog if message.id}


def _empty(locale: str) -> Catalog:
    return Catalog(
        locale,
        project="Dominoes",
        version="1",
        header_comment="# See docs/languages.md.",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        fuzzy=False,
    )


def _as_text(catalog: Catalog) -> bytes:
    """Sorted and without locations, so that moving code changes nothing here."""
    file = BytesIO()
    write_po(file, catalog, width=100, no_location=True, sort_output=True, ignore_obsolete=True)
    return file.getvalue().rstrip() + b"\n"


def _compiled(catalog: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, read_po(BytesIO(_as_text(catalog))))
    return file.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description="Update or check the message catalogs.")
    parser.add_argument("action", choices=["update", "check"])
    action = parser.parse_args().action
    languages = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
    found = []
    for domain in SOURCES:
        marked = marked_messages(domain)
        for path in (path_of(language, domain) for language in languages):
            if action == "update":
                update(path, marked)
            found += [f"{path.relative_to(ROOT)}: {fault}" for fault in faults(path, marked)]
    if found:
        sys.exit("\n".join([*found, "Run `make messages`, and see docs/languages.md."]))


if __name__ == "__main__":
    main()
