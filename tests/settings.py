"""The site's settings, cut off from any real data. `TEST_DATABASE=postgres` picks PostgreSQL."""

import atexit
import os
import shutil
import tempfile
from importlib import import_module

ON_POSTGRES = os.environ.get("TEST_DATABASE") == "postgres"

for name in ("DATABASE_URL", "REDIS_URL", "ALLOWED_HOSTS", "EMAIL_URL"):
    os.environ.pop(name, None)
for name in [name for name in os.environ if name.startswith("DOMINOES_")]:
    del os.environ[name]
home = os.environ["DOMINOES_HOME"] = tempfile.mkdtemp(prefix="dominoes-tests-")
atexit.register(shutil.rmtree, home, ignore_errors=True)
os.environ["SECRET_KEY"] = "a key for tests, shared with the sites that they start " * 2
# Playwright keeps an event loop running in the test's thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
if ON_POSTGRES:
    # `conftest.py` starts the server, and fills in its port.
    os.environ["DATABASE_URL"] = "postgres://postgres@127.0.0.1/dominoes"

site_settings = vars(import_module("dominoes_site.settings"))
globals().update({name: value for name, value in site_settings.items() if name.isupper()})
os.environ.pop("DATABASE_URL", None)

if not ON_POSTGRES:
    # A file, so that threads and a running site can share it.
    site_settings["DATABASES"]["default"]["TEST"] = {"NAME": f"{home}/test.sqlite3"}
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
