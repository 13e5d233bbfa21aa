"""The messages that scripts use, as a script of their own for each language."""

import hashlib
from functools import cache

from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog


@cache
def script(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog().get(HttpRequest(), packages="dominoes_site").content


@cache
def version(language: str) -> str:
    return hashlib.sha256(script(language)).hexdigest()[:10]
