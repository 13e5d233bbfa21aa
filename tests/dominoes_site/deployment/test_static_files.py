"""Browsers keep static files for good, so their address must change with any of them."""

import shutil
from pathlib import Path

import django_htmx
import drf_spectacular_sidecar
import pytest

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
