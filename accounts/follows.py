"""Following. Two accounts that follow each other are friends."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from accounts.models import Block, Follow, User, under_a_ban

MOST_FOLLOWED = 500


class FollowError(Exception):
    """Its text is for the player."""


@transaction.atomic
def follow(follower: User, followed: User, now: datetime) -> None:
    pair = _lock(follower, followed)
    may_meet = len(pair) == 2 and all(one.has_profile and one.may_play(now) for one in pair)
    # One answer for all of these, so that nobody learns of a block from it.
    if not may_meet or Block.objects.filter(blocker__in=pair, blocked__in=pair).exists():
        raise FollowError(_("You can’t follow that player."))
    if follower.follows_made.exclude(followed=followed).count() >= MOST_FOLLOWED:
        message = _("You can follow %(most)d players at most. Unfollow someone first.")
        raise FollowError(message % {"most": MOST_FOLLOWED})
    Follow.objects.get_or_create(follower=follower, followed=followed)


def unfollow(follower: User, followed: User) -> None:
    Follow.objects.filter(follower=follower, followed=followed).delete()


@transaction.atomic
def end_between(one: User, other: User) -> None:
    pair = _lock(one, other)
    Follow.objects.filter(follower__in=pair, followed__in=pair).delete()


def end_all(user: User) -> None:
    Follow.objects.filter(Q(follower=user) | Q(followed=user)).delete()


def followed_by(user: User) -> QuerySet[User]:
    return User.objects.filter(follows_received__follower=user).order_by(Lower("username"))


def friends_of(user: User, now: datetime) -> QuerySet[User]:
    """Nobody has friends, or is one, during a ban."""
    if not user.may_play(now):
        return User.objects.none()
    return followed_by(user).filter(follows_made__followed=user).exclude(under_a_ban(now))


def _lock(one: User, other: User) -> list[User]:
    """So that a follow can't slip in beside a block, or beside the closing of an account."""
    both = User.objects.filter(pk__in=[one.pk, other.pk]).order_by("pk")
    return list(both.select_for_update(no_key=True))
