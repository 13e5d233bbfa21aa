from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dominoes_site.moderation.admin.base import ModerationAdmin, link_to, moderator_of
from dominoes_site.moderation.admin.site import site
from dominoes_site.moderation.admin.times import ban_length, time_column
from dominoes_site.moderation.models import Action
from dominoes_site.moderation.queries import log_for


@admin.register(Action, site=site)
class LogAdmin(ModerationAdmin[Action]):
    list_display = ["when", "who", "kind", "target", "detail", "reason"]
    list_filter = ["kind"]
    lookups = ["kind__exact"]
    search_fields = ["moderator__username", "player__username", "old_name", "reason", "=match__id"]
    search_help_text = _("A moderator, a player, a former name, a reason, or a match's id.")
    fields = readonly_fields = ("when", "who", "kind", "target", "detail", "reason", "report")
    when = time_column("created_at", _("when"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Action]:
        return log_for(moderator_of(request))

    @admin.display(description=_("who"))
    def who(self, action: Action) -> str:
        return link_to(action.moderator) if action.moderator else gettext("Command line")

    @admin.display(description=_("on"))
    def target(self, action: Action) -> str:
        return link_to(action.player or action.match or action.tournament)

    @admin.display(description=_("detail"))
    def detail(self, action: Action) -> str:
        if action.kind == Action.Kind.BAN:
            return ban_length(action.banned_until)
        return f"{action.old_name} → {action.new_name}" if action.old_name else ""
