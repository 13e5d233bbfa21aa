"""Who is a moderator, and whom they may act on."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import Q

from accounts.models import User
from games.queries import live_match_of

GROUP = "Moderators"
RIGHTS = {
    "accounts": ["view_user", "view_invitation", "add_invitation"],
    "games": ["view_match"],
    "moderation": [
        "view_report",
        "close_report",
        "view_action",
        "ban_player",
        "rename_player",
        "reset_password",
        "abort_match",
        "void_match",
        "moderate_tournament",
        "change_welcome",
    ],
    "tournaments": ["view_tournament"],
}


def reset_group(using: str, apps: Apps = installed_apps, **kwargs: Any) -> None:
    """Give the group exactly `RIGHTS`. It runs after every migration."""
    migrated = {config.label for config in apps.get_app_configs()}
    if not migrated.issuperset(RIGHTS):
        return
    wanted = Q()
    for label, codenames in RIGHTS.items():
        # Django makes each app's permissions after the same signal, some of them later than this.
        create_permissions(installed_apps.get_app_config(label), 0, using=using, apps=apps)
        wanted |= Q(content_type__app_label=label, codename__in=codenames)
    group, _ = Group.objects.using(using).get_or_create(name=GROUP)
    group.permissions.set(Permission.objects.using(using).filter(wanted))


def may_judge(moderator: User, players: Iterable[User]) -> bool:
    """Only a superuser may act on a superuser, or in a case of their own.

    A current opponent's case is one's own, since banning them would win the match.
    """
    if moderator.is_superuser:
        return True
    match = live_match_of(moderator)
    return not any(
        player.is_superuser or player == moderator or (match and match.seat_of(player.pk))
        for player in players
    )


def may_take_over(moderator: User, player: User) -> bool:
    """Whoever holds a reset link can become that player, so a role is for a superuser to risk."""
    has_role = player.is_staff or bool(player.get_all_permissions())
    return moderator.is_superuser or not has_role
