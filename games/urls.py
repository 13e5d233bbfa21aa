from django.urls import path

from games.views import deals, table

app_name = "games"
urlpatterns = [
    path("play/<slug:game>/", table.play, name="play"),
    path("matches/<slug:match_id>/", table.table, name="match"),
    path("matches/<slug:match_id>/replay/", table.table, name="replay"),
    path("matches/<slug:match_id>/deals/<int:number>/", deals.proof, name="proof"),
]
