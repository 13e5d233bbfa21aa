from django import template
from django.utils.translation import gettext_lazy as _

from ratings.trophies import Tier

register = template.Library()

TIER_NAMES = {
    "wood": _("Wood"),
    "bronze": _("Bronze"),
    "silver": _("Silver"),
    "gold": _("Gold"),
    "diamond": _("Diamond"),
}


@register.filter
def tier_name(tier: Tier) -> str:
    return str(TIER_NAMES[tier.key])


@register.filter
def signed(change: int) -> str:
    """With a true minus sign, which screen readers say and hyphens are not."""
    return f"{change:+}".replace("-", "−") if change else "0"
