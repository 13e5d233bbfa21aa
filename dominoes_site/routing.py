from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from games.sockets.match import MatchConsumer
from lobby.consumers import LobbyConsumer, PageConsumer
from lobby.tournaments.consumers import TournamentConsumer

urlpatterns = [
    path("ws/matches/<slug:match_id>/", CookieMiddleware(MatchConsumer.as_asgi())),
    path("ws/pages/", CookieMiddleware(PageConsumer.as_asgi())),
    path("ws/lobby/", CookieMiddleware(LobbyConsumer.as_asgi())),
    path("ws/tournaments/<slug:tournament_id>/", CookieMiddleware(TournamentConsumer.as_asgi())),
    re_path("", WebsocketDenier.as_asgi()),
]
