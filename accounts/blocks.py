"""Blocking. Two players are kept apart whichever of them asked."""

from collections.abc import Collection

from django.db.models import Q
from django.dispatch import Signal

from accounts import follows
from accounts.models import Block, User

#: Sent with the `blocker`, once a block of theirs has been made or lifted.
block_changed = Signal()


def block(blocker: User, blocked: User) -> None:
    Block.objects.get_or_create(blocker=blocker, blocked=blocked)
    follows.end_between(blocker, blocked)
    block_changed.send(Block, blocker=blocker)


def unblock(blocker: User, blocked: User) -> None:
    Block.objects.filter(blocker=blocker, blocked=blocked).delete()
    block_changed.send(Block, blocker=blocker)


def kept_apart_from(user: User) -> set[int]:
    """The ids of everyone who blocks this user, or whom they block."""
    pairs = Block.objects.filter(Q(blocker=user) | Q(blocked=user))
    return {pk for pair in pairs.values_list("blocker", "blocked") for pk in pair} - {user.pk}


def blockers_of(user: User) -> set[int]:
    return set(user.blocks_received.values_list("blocker", flat=True))


def any_block_among(people: Collection[User]) -> bool:
    return Block.objects.filter(blocker__in=people, blocked__in=people).exists()
