from typing import Any

from django import template
from django.template import RequestContext

from accounts.models import User
from accounts.outbox import subscriptions
from accounts.outbox.posting import sends_mail
from dominoes_site.notifications.forms import SwitchesForm

register = template.Library()


@register.inclusion_tag("notifications/_offer.html", takes_context=True)
def offer_notifications(context: RequestContext, occasion: str) -> dict[str, Any]:
    """For a page whose reader waits for a `turn`, a `table` or a `round`."""
    return {
        "occasion": occasion,
        "is_subscribed": subscriptions.of_browser(context.request).exists(),
    }


@register.inclusion_tag("notifications/_switches.html", takes_context=True)
def notification_switches(context: RequestContext, player: User) -> dict[str, Any]:
    return {
        "form": SwitchesForm(player=player),
        "is_subscribed": subscriptions.of_browser(context.request).filter(user=player).exists(),
        "could_be_mailed": sends_mail() and not player.is_guest,
    }
