from django.urls import path

from lobby.views import finding, tables

app_name = "lobby"
urlpatterns = [
    path("lobby/", finding.index, name="index"),
    path("lobby/banner/", finding.banner, name="banner"),
    path("lobby/find/", finding.find, name="find"),
    path("lobby/invite/", finding.invite, name="invite"),
    path("players/<str:username>/challenge/", finding.challenge, name="challenge"),
    path("tables/<slug:table_id>/", tables.table, name="table"),
    path("tables/<slug:table_id>/join/", tables.join, name="join"),
    path("tables/<slug:table_id>/start/", tables.start, name="start"),
    path("tables/<slug:table_id>/rules/", tables.rules, name="rules"),
    path("tables/<slug:table_id>/seats/<int:number>/", tables.seat, name="seat"),
    path("tables/<slug:table_id>/leave/", tables.leave, name="leave"),
    path("tables/<slug:table_id>/decline/", tables.decline, name="decline"),
]
