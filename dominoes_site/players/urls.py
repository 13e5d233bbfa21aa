from django.urls import path
from django.views.generic import RedirectView

from dominoes_site.players import following, leaderboards, profiles, widgets
from games.catalogue import rated_entries

FIRST_RATED = next(iter(rated_entries()))

urlpatterns = [
    path("players/", following.players, name="players"),
    path("players/<str:username>/", profiles.profile, name="profile"),
    path("players/<str:username>/follow/", following.follow, name="follow"),
    path("players/<str:username>/unfollow/", following.unfollow, name="unfollow"),
    path("settings/presence/", following.presence, name="presence"),
    path("leaderboards/", RedirectView.as_view(pattern_name="leaderboard"), {"game": FIRST_RATED}),
    path("leaderboards/<slug:game>/", leaderboards.leaderboard, name="leaderboard"),
    path("widgets/", widgets.builder, name="widget_builder"),
    path("widgets/leaderboard/<slug:game>/", widgets.leaderboard, name="leaderboard_widget"),
]
