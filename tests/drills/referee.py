"""A drill's way into the site's database, which is not the test process's own."""

import json
import subprocess
import sys

from tests.support.site import site_environment

PROGRAM = "import django; django.setup(); from tests.drills.books import answer; answer()"


class Referee:
    """Calls the functions of `books` in a process that has the site's settings."""

    def __init__(self, **variables):
        self.process = subprocess.Popen(
            [sys.executable, "-c", PROGRAM],
            env=site_environment(**variables),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __call__(self, function, *arguments):
        print(json.dumps([function, *arguments]), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        assert answer, f"the referee failed at {function}"
        return json.loads(answer)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.communicate()
