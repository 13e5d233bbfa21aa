"""The site as installed from a wheel, away from the checkout."""

import re
import subprocess
import sys

import httpx

from tests.dominoes_site.deployment.commands import python, succeeded
from tests.support.programs import ROOT
from tests.support.site import Site

WHERE = "import dominoes_site.config.locations as here; print(here.ASSETS)"

ADMIN = """
from django.template.loader import render_to_string
print(render_to_string("admin/base_site.html", {"has_permission": True}))
"""


class InstalledSite(Site):
    def command(self):
        return [self.variables["PYTHONPATH"] / "bin" / "dominoes", "serve", f"--port={self.port}"]


def test_an_installed_site_serves_pages_static_files_and_sockets(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel], target = tmp_path.glob("*.whl"), tmp_path / "installed"
    offline = ["--no-deps", "--no-index", "--no-compile", "--disable-pip-version-check"]
    succeeded(python("-m", "pip", "install", *offline, "--target", target, wheel))
    assert succeeded(python("-P", "-c", WHERE, PYTHONPATH=target)).startswith(str(target))

    with (
        InstalledSite(PYTHONPATH=target, SECRET_KEY="") as site,
        httpx.Client(base_url=site.url, trust_env=False, timeout=30) as browser,
    ):
        home = browser.get("/")
        files = set(re.findall(r'"(/static/[^"]+\.\w+)"', home.text))
        assert {"css", "js"} <= {file.rpartition(".")[2] for file in files}
        for path in [*files, "/lobby/", "/rules/duel/", "/accounts/login/"]:
            assert browser.get(path).status_code == 200, path
        assert "Acerca una silla." in browser.get("/?lang=es").text
        assert "Revanche" in browser.get("/jsi18n/?lang=pt-br").text

        form = {"csrfmiddlewaretoken": home.cookies["csrftoken"]}
        page = browser.post("/play/duel/", data=form).headers["location"]
        with site.socket(f"/ws{page}", session=browser.cookies["sessionid"]) as table:
            table.send("ready")
            assert len(table.until(lambda state: state["hand"])["hand"]) == 7
        admin = succeeded(python(site.command()[0], "shell", "-c", ADMIN, **site.environment()))
        assert admin.count('<nav class="sections"') == 1
        assert not list(site.folder.glob("celerybeat*"))
