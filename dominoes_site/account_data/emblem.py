"""Choosing an emblem, which a guest may do too."""

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.emblems import Colour, Emblem, Picture
from accounts.guests import current_player
from accounts.models import User
from games.services.changes import forget


class EmblemForm(forms.Form):
    picture = forms.ChoiceField(choices=Picture.choices)
    colour = forms.ChoiceField(choices=Colour.choices)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def emblem(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(request.get_full_path())
    form = EmblemForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        choose_emblem(player, Emblem(**form.cleaned_data))
        messages.success(request, _("Your emblem is saved."))
        return redirect("emblem" if player.is_guest else "account_settings")
    context = {"form": form, "player": player}
    return render(request, "account_data/emblem.html", context, status=400 if form.errors else 200)


def choose_emblem(player: User, chosen: Emblem) -> None:
    User.objects.filter(pk=player.pk, is_active=True).update(**chosen._asdict())
    # Otherwise a table in play would go on showing the old one for a minute.
    for match_id in player.seats.filter(match__ended_at=None).values_list("match", flat=True):
        forget(match_id)
