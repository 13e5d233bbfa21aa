"""The leaderboard that other sites put in an iframe, and the page that sets one up."""

from typing import Any
from urllib.parse import urlencode

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import conditional_page, require_safe

from dominoes_site.languages.choosing import impersonal, language_in_address
from dominoes_site.players.forms import BuilderOptions, WidgetOptions
from dominoes_site.players.queries import FRESH_SECONDS, rated_entry_or_404
from games.catalogue import rated_entries
from ratings.ladders import Ladder, Measure

# In pixels, as widget.css draws them. Embedded snippets hold the sum, so neither may ever grow.
ROW_HEIGHT = 44
FRAME_HEIGHT = 106


@impersonal
@language_in_address
@xframe_options_exempt
@csp_replace({"frame-ancestors": None})  # type: ignore[arg-type]  # Typed for views with no arguments.
@require_safe
@conditional_page
def leaderboard(request: HttpRequest, game: str) -> HttpResponse:
    """Safe to frame, since it has no form and never looks at who is asking."""
    form = WidgetOptions(request)
    if game not in rated_entries():
        return render(request, "widgets/refused.html", {"games": rated_entries()}, status=404)
    if not form.is_valid():
        return render(request, "widgets/refused.html", {"options": form}, status=400)
    measure = Measure(form.cleaned_data["ladder"])
    context = {
        "entry": rated_entries()[game],
        "measure": measure,
        "theme": form.cleaned_data["theme"],
        "rows": Ladder(game, measure, timezone.now())[: form.cleaned_data["rows"]],
    }
    response = render(request, "widgets/leaderboard.html", context)
    patch_cache_control(response, public=True, max_age=FRESH_SECONDS)
    return response


@require_safe
def builder(request: HttpRequest) -> HttpResponse:
    form = BuilderOptions(request)
    context: dict[str, Any] = {"form": form, "address_changes": True}
    if not form.is_valid():
        return render(request, "widgets/builder.html", context, status=400)
    options = {name: value for name, value in form.cleaned_data.items() if value}
    entry = rated_entry_or_404(options.pop("game"))
    path, language = reverse("leaderboard_widget", args=[entry.key]), translation.get_language()
    context |= {
        "entry": entry,
        # The widget reads no cookie, so it would not know the language that was picked here.
        "preview": f"{path}?{urlencode({'lang': language} | options)}",
        "url": request.build_absolute_uri(f"{path}?{urlencode(options)}"),
        "height": FRAME_HEIGHT + ROW_HEIGHT * options["rows"],
    }
    with translation.override(options.get("lang", language)):
        # A plain string, so that the page shows the markup rather than obeys it.
        context["snippet"] = render_to_string("widgets/snippet.txt", context).strip()
    return render(request, "widgets/builder.html", context)
