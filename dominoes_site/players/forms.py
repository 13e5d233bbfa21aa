"""The options in the addresses of leaderboards, profiles and widgets."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.paginator import EmptyPage, Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import usernames
from games.catalogue import rated_entries
from ratings.ladders import Measure

THEMES = [("auto", _("Automatic")), ("light", _("Light")), ("dark", _("Dark"))]
MAX_WIDGET_ROWS = 50
MAX_PAGE = 1_000_000


def rated_games() -> list[tuple[str, StrOrPromise]]:
    return [(key, entry.name) for key, entry in rated_entries().items()]


class QueryForm(forms.Form):
    """A query string, in which whatever is left out or blank takes its field's initial value."""

    def __init__(self, request: HttpRequest) -> None:
        given = {name: value for name, value in request.GET.dict().items() if value}
        initial = {name: field.initial for name, field in self.base_fields.items()}
        super().__init__(initial | given)


class PageOptions(QueryForm):
    page = forms.IntegerField(min_value=1, max_value=MAX_PAGE, initial=1)


class SearchOptions(QueryForm):
    q = forms.CharField(max_length=usernames.MAX_LENGTH, required=False)

    def clean_q(self) -> str:
        return str(self.cleaned_data["q"]).removeprefix("@").strip()


class LeaderboardOptions(PageOptions, SearchOptions):
    ladder = forms.ChoiceField(choices=Measure.choices, initial=Measure.RATING.value)
    #: Opens whichever page this player is on.
    player = forms.CharField(max_length=usernames.MAX_LENGTH, required=False)


class ProfileOptions(PageOptions):
    chart = forms.ChoiceField(choices=rated_games, required=False)


class WidgetOptions(QueryForm):
    ladder = forms.ChoiceField(
        label=_("Ladder"), choices=Measure.choices, initial=Measure.RATING.value
    )
    rows = forms.IntegerField(label=_("Rows"), min_value=1, max_value=MAX_WIDGET_ROWS, initial=10)
    theme = forms.ChoiceField(label=_("Theme"), choices=THEMES, initial="auto")
    lang = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("Each reader’s own")), *settings.LANGUAGES],
        required=False,
    )


class BuilderOptions(WidgetOptions):
    game = forms.ChoiceField(label=_("Game"), choices=rated_games, initial=rated_games()[0][0])


def refuse(request: HttpRequest, options: QueryForm) -> HttpResponse:
    return render(request, "players/bad_options.html", {"options": options}, status=400)


def page_or_404(items: Any, size: int, number: int) -> Page[Any]:
    try:
        return Paginator(items, size).page(number)
    except EmptyPage:
        raise Http404 from None
