from accounts.models import Block, User
from games.live.pushes import refresh_lobby
from lobby.queries import table_of
from lobby.services import leave_table


def block(blocker: User, blocked: User) -> None:
    """Keep the two apart from now on, and part them if they are waiting at one table."""
    Block.objects.get_or_create(blocker=blocker, blocked=blocked)
    table = table_of(blocker)
    if table and table == table_of(blocked):
        # Blocking is no way to throw someone off a table, unless it is your own private one.
        hosts_it = table.is_private and table.places.values_list("user").first() == (blocker.pk,)
        leave_table(blocked if hosts_it else blocker, table.id)
    refresh_lobby()


def unblock(blocker: User, blocked: User) -> None:
    Block.objects.filter(blocker=blocker, blocked=blocked).delete()
    refresh_lobby()
