"""Letting days pass over what nobody uses."""

from datetime import timedelta

from dominoes_site.account_data.tasks import clear_unused

A_DAY = timedelta(days=1)


def neglect(since, days=32):
    """Sweep daily on a site that stays up, and say when that ends."""
    for day in range(1, days + 1):
        clear_unused(since + day * A_DAY + timedelta(minutes=day))
    return since + days * A_DAY
