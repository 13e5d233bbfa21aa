import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dominoes_site.settings")
