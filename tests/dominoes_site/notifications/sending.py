from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext

from accounts.outbox.delivery import deliver
from accounts.outbox.pushing import Kind, push
from dominoes_site.workers import agenda


def tell(player, body="", kind=Kind.TURN, tag="match-1"):
    def words():
        return gettext("Settings"), body

    push(player, kind, tag=tag, url="/matches/1/", words=words, now=timezone.now())


def send(after=0, now=None):
    """Empty the outbox of what is due that many seconds later."""
    then = (now or timezone.now()) + timedelta(seconds=after)
    if agenda.PUSHES.has_work(then):
        deliver(lambda: then, lambda player: 0)


def reaches(player, device):
    before = len(device.inbox)
    tell(player)
    send()
    return len(device.inbox) > before
