from datetime import datetime

from accounts.models import User
from games.frames import topics
from games.frames.pushes import close_sockets
from games.services.endings import remove_player
from games.services.guest_seats import give_back
from lobby.services.asking import withdraw_all
from lobby.services.joining import leave_table
from lobby.tournaments.services.receivers import leave_tournaments


def remove_from_play(player: User, now: datetime) -> None:
    """Unseat and disconnect someone whose ban or closure is committed.

    Call it outside any transaction: the lobby and a match are never taken while a user's row is
    held. Tables and tournaments go first, so that a match which one was starting is forfeited too.
    """
    give_back(player, now)
    leave_table(player)
    withdraw_all(player)
    leave_tournaments(player, now)
    remove_player(player.pk, now)
    topics.changed(players=[player.pk])
    close_sockets(player.pk)
