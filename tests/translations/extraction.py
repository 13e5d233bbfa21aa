"""Finds the messages that are marked for translation, with no need of GNU gettext."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import templatize

ROOT = Path(__file__).parents[2]
PACKAGES = ("accounts", "dominoes_site", "games", "lobby", "ratings")
SOURCES = {
    "django": (*(f"{package}/**/*.py" for package in PACKAGES), "templates/**/*.*"),
    "djangojs": ("static/js/**/*.js",),
}
#: Only moderators read these, and they stay in English.
ADMIN = ("dominoes_site/moderation/admin/", "templates/admin/")
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}


def marked_messages(domain: str, root: Path = ROOT) -> Catalog:
    catalog = Catalog(domain=domain)
    for path in _sources(domain, root):
        method = "javascript" if path.suffix == ".js" else "python"
        options = {"jsx": False, "parse_template_string": True}
        found = extract(method, BytesIO(_code_of(path).encode()), KEYWORDS, options=options)
        for line, text, _comments, context in found:
            catalog.add(text, locations=[(str(path.relative_to(root)), line)], context=context)
    return catalog


def _sources(domain: str, root: Path) -> Iterator[Path]:
    for pattern in SOURCES[domain]:
        for path in sorted(root.glob(pattern)):
            if not path.relative_to(root).as_posix().startswith(ADMIN):
                yield path


def _code_of(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    if path.suffix in (".py", ".js"):
        return text
    # A template becomes calls among blanked-out text, whose indentation Python would refuse.
    return "\n".join(line.strip() for line in templatize(text).splitlines())
