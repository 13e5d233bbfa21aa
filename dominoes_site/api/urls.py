from django.urls import path, re_path

from dominoes_site.api import me, own_matches, tournaments, views

urlpatterns = [
    path("", views.Index.as_view()),
    path("games/", views.Games.as_view(), name="api_games"),
    path("leaderboards/<str:game>/", views.Leaderboard.as_view()),
    path("me/", me.Me.as_view(), name="api_me"),
    path("me/matches/", own_matches.OwnMatches.as_view()),
    path("players/<str:username>/", views.Player.as_view()),
    path("players/<str:username>/history/", views.RatingHistory.as_view()),
    path("players/<str:username>/matches/", views.RatedMatches.as_view()),
    path("tournaments/<slug:id>/", tournaments.TournamentView.as_view()),
    path("seasons/<slug:id>/", tournaments.SeasonView.as_view()),
    path("schema/", views.Schema.as_view(), name="api_schema"),
    path("docs/", views.Docs.as_view(), name="api_docs"),
    re_path("", views.Unknown.as_view(), name="api_unknown"),
]
