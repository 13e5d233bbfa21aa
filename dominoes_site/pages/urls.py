from django.urls import path

from dominoes_site.pages import metadata, offline, privacy, views

urlpatterns = [
    path("", views.home, name="home"),
    path("company/", views.company, name="company"),
    path("rules/", views.rules_index),
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("strategy/", views.strategy, name="strategy"),
    path("privacy/", privacy.privacy, name="privacy"),
    path("manifest.webmanifest", metadata.manifest, name="manifest"),
    path("offline/", offline.page, name="offline"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("chosen-game.css", views.chosen_game_styles, name="chosen_game_styles"),
    path("robots.txt", metadata.robots, name="robots"),
    path("sitemap.xml", metadata.sitemap, name="sitemap"),
    path("favicon.ico", metadata.favicon, name="favicon"),
]
