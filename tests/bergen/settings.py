from dominoes_site.settings import *  # noqa: F403
from dominoes_site.settings import INSTALLED_APPS

INSTALLED_APPS = ["tests.bergen", *INSTALLED_APPS]
