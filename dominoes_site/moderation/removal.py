from datetime import datetime

from accounts.models import User
from games.frames.pushes import close_sockets
from games.services.endings import remove_player
from lobby.services import leave_table
from lobby.tournaments.services.following import leave_tournaments


def remove_from_play(player: User, now: datetime) -> None:
    """Unseat and disconnect someone whose ban or closure is committed.

    Call it outside any transaction: the lobby and a match are never taken while a user's row is
    held. Tables and tournaments go first, so that a match which one was starting is forfeited too.
    """
    leave_table(player)
    leave_tournaments(player, now)
    remove_player(player.pk, now)
    close_sockets(player.pk)
