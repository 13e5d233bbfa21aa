"""Browsers keep static files for good, so their address must change with any of them."""

import gzip
import shutil
from pathlib import Path

import django_htmx
import drf_spectacular_sidecar
import pytest
from django.templatetags.static import static
from django.test import Client

from tests.dominoes_site.deployment.commands import python, succeeded
from tests.support.programs import ROOT

STATIC_URL = "from dominoes_site import settings; print(settings.STATIC_URL)"


@pytest.mark.parametrize("package", [django_htmx, drf_spectacular_sidecar])
def test_upgrading_a_librarys_script_changes_the_address(package, tmp_path):
    def static_url():
        return succeeded(python("-c", STATIC_URL, PYTHONPATH=f"{tmp_path}:{ROOT}"))

    copy = shutil.copytree(Path(package.__file__).parent, tmp_path / package.__name__)
    before = static_url()
    assert static_url() == before
    next(copy.rglob("*.js")).write_text("// A newer release.")
    assert static_url() != before


def test_a_file_is_compressed_once_and_again_if_it_changes(settings, tmp_path):
    def fetch(method="get", **headers):
        ask = getattr(Client(), method)
        return ask(static("once.css"), headers={"Accept-Encoding": "gzip"} | headers).getvalue()

    settings.STATICFILES_DIRS = [tmp_path]
    for text in (b"a {}" * 100, b"b {}" * 200):
        (tmp_path / "once.css").write_bytes(text)
        fetch("head")
        fetch(Range="bytes=0-9")
        # Django pads each compression to a random length, so only one can give the same bytes.
        (packed,) = {fetch() for _ in range(8)}
        assert gzip.decompress(packed) == text == fetch(**{"Accept-Encoding": "identity"})
