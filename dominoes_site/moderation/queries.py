"""Reports and the log, as one moderator may read them."""

from django.db.models import QuerySet

from accounts.models import User
from dominoes_site.moderation.models import Action, Report


def reports_for(moderator: User) -> QuerySet[Report]:
    """Moderators play too, and are no more told who reported them than anyone else is."""
    reports = Report.objects.select_related("reporter", "accused", "match")
    return reports if moderator.is_superuser else reports.exclude(accused=moderator)


def log_for(moderator: User) -> QuerySet[Action]:
    log = Action.objects.select_related(
        "moderator", "player", "match", "tournament", "report"
    ).order_by("-pk")
    return log if moderator.is_superuser else log.exclude(report__accused=moderator)
