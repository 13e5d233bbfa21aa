"""Moderators may be anywhere, so each time that they read names its zone."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.contrib import admin
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise


def moment(when: datetime) -> str:
    return date_format(timezone.localtime(when), "j M Y, H:i e")


def ban_length(until: datetime | None) -> str:
    return _("until %(until)s") % {"until": moment(until)} if until else _("for good")


def time_column(name: str, label: StrOrPromise) -> Callable[[Any, Any], str]:
    """A method for an admin class, which shows the field of this name."""

    @admin.display(description=label, ordering=name)
    def show(self: Any, row: Any) -> str:
        when = getattr(row, name)
        return moment(when) if when else "-"

    return show
