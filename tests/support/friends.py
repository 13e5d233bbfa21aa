from django.utils import timezone

from accounts.follows import follow
from games.models import Connection, new_id
from tests.support.matches import TEST_PROCESS, keep_site_up


def befriend(one, other):
    follow(one, other, timezone.now())
    follow(other, one, timezone.now())


def open_a_page(player, match=None):
    """Be on the site without a real socket."""
    keep_site_up(now := timezone.now())
    return Connection.objects.create(
        id=new_id(), process_id=TEST_PROCESS, user=player, match=match, opened_at=now
    )
