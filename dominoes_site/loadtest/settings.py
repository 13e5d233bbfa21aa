"""The throwaway site's settings: the real ones, under names of its own on a shared Redis."""

import os

from dominoes_site.settings import *  # noqa: F403
from dominoes_site.settings import (
    CACHES,
    CELERY_BROKER_TRANSPORT_OPTIONS,
    CHANNEL_LAYERS,
    DOMINOES_HOME,
    REDIS_URL,
)

# As in the process that runs the load test, since an app may add a game.
INSTALLED_APPS = os.environ["DOMINOES_LOADTEST_APPS"].split()

if REDIS_URL:
    _prefix = f"{DOMINOES_HOME.name}:"
    CACHES["default"]["KEY_PREFIX"] = _prefix
    CELERY_BROKER_TRANSPORT_OPTIONS["global_keyprefix"] = _prefix
    CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = _prefix
