from django.db.models import Q

from accounts.models import Block, User


def kept_apart_from(user: User) -> set[int]:
    """The ids of everyone who blocks this user, or whom they block."""
    pairs = Block.objects.filter(Q(blocker=user) | Q(blocked=user))
    return {pk for pair in pairs.values_list("blocker", "blocked") for pk in pair} - {user.pk}
