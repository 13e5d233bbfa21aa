from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User, under_a_ban
from dominoes_site.moderation import actions
from dominoes_site.moderation.admin.base import Tool, link_to, moderator_of
from dominoes_site.moderation.admin.fair_play import FairPlayAdmin, evidence_about
from dominoes_site.moderation.admin.forms import BanForm, RenameForm, StandingForm
from dominoes_site.moderation.admin.site import site
from dominoes_site.moderation.admin.times import ban_length, time_column
from dominoes_site.moderation.queries import log_for, reports_for
from dominoes_site.moderation.rights import may_take_over
from games.catalogue import CATALOGUE
from games.queries import live_match_of

RECENT = 20

BAN: Tool[User] = Tool(
    "ban",
    _("Ban"),
    _(
        "Their sockets close, their live match is forfeited, and they leave the ladders. "
        "This takes the place of any earlier ban."
    ),
    ["moderation.ban_player"],
    lambda player: player.is_active,
    lambda player, decision, form: form.ban(decision),
    BanForm,
)
UNBAN: Tool[User] = Tool(
    "unban",
    _("Unban"),
    _("They can play again at once, and are back on the ladders."),
    ["moderation.ban_player"],
    lambda player: player.is_banned(timezone.now()),
    lambda player, decision, form: actions.unban(player, decision, lifts=form.ban_seen),
    StandingForm,
)
RENAME: Tool[User] = Tool(
    "rename",
    _("Rename"),
    _(
        "They stay signed in. If the site sends mail and has their address, they are sent the new "
        "name. If they sign in with the old name, they are let in and told the new one."
    ),
    ["moderation.rename_player"],
    lambda player: player.has_profile,
    lambda player, decision, form: actions.rename(player, form.cleaned_data["username"], decision),
    RenameForm,
)
RESET: Tool[User] = Tool(
    "reset-link",
    _("Make a reset link"),
    _(
        "Whoever has the link can choose this account's password, so be sure who is asking. "
        "It is shown to you once, and works once, within three days."
    ),
    ["moderation.reset_password"],
    lambda player: player.has_profile,
    lambda player, decision, form: actions.make_reset_link(player, decision),
    is_open_to=may_take_over,
)


def standing_of(player: User) -> str:
    if not player.is_active:
        return gettext("Closed")
    if player.is_banned(timezone.now()):
        return gettext("Banned %(length)s") % {"length": ban_length(player.banned_until)}
    if player.is_staff:
        return gettext("Superuser") if player.is_superuser else gettext("Moderator")
    return gettext("Guest") if player.is_guest else gettext("Player")


class StandingFilter(admin.SimpleListFilter):
    title = _("standing")
    parameter_name = "standing"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("account", _("Accounts")),
            ("banned", _("Banned")),
            ("staff", _("Staff")),
            ("closed", _("Closed")),
            ("guest", _("Guests")),
            ("bot", _("Bots")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        wanted = {
            "account": Q(is_active=True, is_guest=False),
            "banned": Q(is_active=True) & under_a_ban(timezone.now()),
            "staff": Q(is_staff=True),
            "closed": Q(is_active=False),
            "guest": Q(is_guest=True),
            "bot": Q(is_bot=True),
        }
        return queryset.filter(wanted.get(self.value() or "", Q()))


@admin.register(User, site=site)
class PlayerAdmin(FairPlayAdmin):
    change_form_template = "admin/moderation/player.html"
    list_display = ["username", "is_bot", "standing", "wins", "losses", "joined"]
    list_filter = [StandingFilter]
    lookups = ["standing"]
    search_fields = ["username"]
    search_help_text = _("Any part of a username.")
    ordering = ["-pk"]
    tools = [BAN, UNBAN, RENAME, RESET]
    joined = time_column("date_joined", _("joined"))
    signed_in = time_column("last_login", _("last signed in"))

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        return self.get_readonly_fields(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fields = ["standing", "is_bot", "live_match", "wins", "losses", "joined", "signed_in"]
        if obj and obj.is_banned(timezone.now()):
            fields.insert(1, "ban_reason")
        return [*fields, "email"] if moderator_of(request).is_superuser else fields

    def people_in(self, row: User) -> list[User]:
        return [row]

    def details(self, request: HttpRequest, row: User) -> dict[str, Any]:
        moderator = moderator_of(request)
        return {
            "ratings": [
                (CATALOGUE[rating.game], rating) for rating in row.ratings.order_by("game")
            ],
            "reports": reports_for(moderator).filter(accused=row).order_by("-pk")[:RECENT],
            "log": log_for(moderator).filter(player=row)[:RECENT],
            **evidence_about(row, moderator),
        }

    @admin.display(description=_("standing"))
    def standing(self, player: User) -> str:
        return standing_of(player)

    @admin.display(description=_("playing now"))
    def live_match(self, player: User) -> str:
        return link_to(live_match_of(player))
