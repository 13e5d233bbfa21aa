from accounts.models import Block, User
from games.live.pushes import refresh_lobby
from lobby.services import part


def block(blocker: User, blocked: User) -> None:
    """Keep the two apart from now on, and part them if they are waiting at one table."""
    Block.objects.get_or_create(blocker=blocker, blocked=blocked)
    part(blocker, blocked)
    refresh_lobby()


def unblock(blocker: User, blocked: User) -> None:
    Block.objects.filter(blocker=blocker, blocked=blocked).delete()
    refresh_lobby()
