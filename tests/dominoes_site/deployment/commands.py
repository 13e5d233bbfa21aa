"""Running the site's programs to their end."""

import subprocess
import sys

from tests.support.programs import ROOT
from tests.support.site import site_environment


def python(*arguments, **variables):
    return subprocess.run(
        [sys.executable, *arguments],
        env=site_environment(**variables),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=180,
        check=False,
    )


def dominoes(*arguments, **variables):
    return python(ROOT / "manage.py", *arguments, **variables)


def succeeded(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


def the_one_line(result, status=1):
    assert result.returncode == status, result.stderr
    lines = (result.stdout + result.stderr).splitlines()
    assert len(lines) == 1, lines
    return lines[0]
