from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("players/<str:username>/", RedirectView.as_view(url="/"), name="profile"),
    path("leaderboards/<slug:game>/", RedirectView.as_view(url="/"), name="leaderboard"),
    path("widgets/", RedirectView.as_view(url="/"), name="widget_builder"),
]
