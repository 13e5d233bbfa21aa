from importlib import import_module

site_settings = vars(import_module("dominoes_site.settings"))
globals().update({name: value for name, value in site_settings.items() if name.isupper()})
ROOT_URLCONF = "tests.support.long_stream.urls"
