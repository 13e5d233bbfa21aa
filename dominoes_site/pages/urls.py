from django.urls import path

from dominoes_site.pages import metadata, views

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", views.rules_index),
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("strategy/", views.strategy, name="strategy"),
    path("manifest.webmanifest", metadata.manifest, name="manifest"),
    path("robots.txt", metadata.robots),
    path("favicon.ico", metadata.favicon),
    path("ping", metadata.ping),
]
