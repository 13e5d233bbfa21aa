"""Keeps the catalogs in step with the code. It needs GNU gettext.

python -m tests.tools.catalogs update
python -m tests.tools.catalogs check
"""

import argparse
import os
import re
import sys
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages
from django.test import override_settings
from django.utils.translation import to_locale

ROOT = Path(__file__).parents[2]
LOCALES = ROOT / "dominoes_site" / "locale"
DOMAINS = ("django", "djangojs")
#: Only moderators read what is under `admin`, and it stays in English.
IGNORED = ["admin", "locale", "node_modules", "tests"]
#: With this, and without locations, moving code changes nothing in a catalog.
LAYOUT = ["--sort-output", "--width=100"]
#: What a translation must carry over: placeholders, any other percent sign, and HTML tags.
FIXED = re.compile(r"%\(\w+\)[sd]|%[sd%]?|<[^>]*>")


class MakeMessages(makemessages.Command):
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching", *LAYOUT]
    xgettext_options = [*makemessages.Command.xgettext_options, "--no-location"]
    msgattrib_options = ["--no-obsolete", *LAYOUT]


def update(languages, root=ROOT, locales=LOCALES):
    """Add the new messages, drop the unused, and compile. A reworded message starts empty."""
    options = {"locale": list(map(to_locale, languages)), "verbosity": 0}
    with override_settings(LOCALE_PATHS=[locales]), chdir(root):
        for domain in DOMAINS:
            call_command(MakeMessages(), domain=domain, ignore=IGNORED, no_obsolete=True, **options)
    with override_settings(LOCALE_PATHS=[locales]), chdir(locales):
        call_command("compilemessages", **options)


def faults(languages, root=ROOT, locales=LOCALES):
    with TemporaryDirectory() as fresh:
        update(["en"], root, fresh)
        for marked in sorted(Path(fresh).rglob("*.po")):
            for path in (path_of(language, marked.stem, locales) for language in languages):
                found = _faults_in(path, read(marked)) if path.exists() else ["is missing"]
                yield from (f"{path.relative_to(root)}: {fault}" for fault in found)


def path_of(language, domain, locales=LOCALES):
    return locales / to_locale(language) / "LC_MESSAGES" / f"{domain}.po"


def read(path):
    with path.open("rb") as file:
        return read_mo(file) if path.suffix == ".mo" else read_po(file, abort_invalid=True)


def forms(text):
    """A message's one text, or its singular and plurals."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _faults_in(path, marked):
    catalog = read(path)
    wanted, held = _by_key(marked), _by_key(catalog)
    for key, message in (wanted | held).items():
        if fault := _fault(message, catalog.num_plurals) if key in wanted else "is no longer used":
            yield f"{message.id!r} {fault}"
    compiled = path.with_suffix(".mo")
    if not compiled.exists() or _contents(read(compiled)) != _contents(catalog):
        yield "has changed since it was compiled"


def _fault(message, plurals):
    translations = forms(message.string)
    if not all(translations) or len(translations) != (plurals if message.pluralizable else 1):
        return "is not translated"
    if message.fuzzy:
        return "is fuzzy"
    originals = [Counter(FIXED.findall(text)) for text in forms(message.id)]
    first, *plural = (Counter(FIXED.findall(text)) for text in translations)
    # A singular may spell its count out, if the English one does.
    if first not in originals or any(fixed != originals[-1] for fixed in plural):
        return "has its placeholders or tags changed"
    return None


def _by_key(catalog):
    return {(message.context, *forms(message.id)): message for message in catalog if message.id}


def _contents(catalog):
    """What compiling keeps."""
    texts = {key: forms(message.string) for key, message in _by_key(catalog).items()}
    return catalog.plural_forms, {key: text for key, text in texts.items() if any(text)}


def main():
    parser = argparse.ArgumentParser(description="Update or check the message catalogs.")
    parser.add_argument("action", choices=["update", "check"])
    action = parser.parse_args().action
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    languages = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
    if action == "update":
        update(languages)
    if found := list(faults(languages)):
        sys.exit("\n".join([*found, "Run `make messages`, translate, and run it again."]))


if __name__ == "__main__":
    main()
