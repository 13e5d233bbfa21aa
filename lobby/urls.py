from django.urls import path

from lobby.views import bots, friends, lobby_page, tables

app_name = "lobby"
urlpatterns = [
    path("lobby/", lobby_page.index, name="index"),
    path("lobby/banner/", lobby_page.banner, name="banner"),
    path("lobby/find/", lobby_page.find, name="find"),
    path("lobby/friends/", friends.friends, name="friends"),
    path("lobby/invite/", lobby_page.invite, name="invite"),
    path("bots/", bots.bot_list, name="bots"),
    path("players/<str:username>/challenge/", friends.challenge, name="challenge"),
    path("tables/<slug:table_id>/", tables.table, name="table"),
    path("tables/<slug:table_id>/join/", tables.join, name="join"),
    path("tables/<slug:table_id>/start/", tables.start, name="start"),
    path("tables/<slug:table_id>/computers/", tables.computers, name="computers"),
    path("tables/<slug:table_id>/rules/", tables.rules, name="rules"),
    path("tables/<slug:table_id>/listing/", tables.listing, name="listing"),
    path("tables/<slug:table_id>/friends/", friends.friends_to_invite, name="to_invite"),
    path("tables/<slug:table_id>/invite/<str:username>/", friends.invite, name="invite_friend"),
    path("tables/<slug:table_id>/seats/<int:number>/", tables.seat, name="seat"),
    path("tables/<slug:table_id>/link/", tables.make_seat_link, name="make_seat_link"),
    path("tables/<slug:table_id>/seat/<slug:secret>/", tables.seat_link, name="seat_link"),
    path("tables/<slug:table_id>/leave/", tables.leave, name="leave"),
    path("tables/<slug:table_id>/decline/", tables.decline, name="decline"),
    path("tables/<slug:table_id>/seen/", tables.seen, name="seen"),
]
