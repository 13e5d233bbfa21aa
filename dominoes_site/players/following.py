"""The page that finds players, and following them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import follows
from accounts.models import User
from dominoes_site.players import company
from dominoes_site.players.forms import SearchOptions, refuse
from dominoes_site.players.queries import player_or_404
from lobby.views.responses import back_to_next

#: Someone who had to sign in first comes back by GET.
or_back_by_get = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@never_cache
def players(request: HttpRequest) -> HttpResponse:
    form, player, now = SearchOptions(request), request.user, timezone.now()
    if not form.is_valid():
        return refuse(request, form)
    text = form.cleaned_data["q"]
    found = company.search(text, now) if text else []
    context = {"search": text, "found": found, "may_be_more": len(found) == company.MOST_SHOWN}
    if isinstance(player, User):
        followed = follows.followed_by(player)
        context |= {
            "followed": set(followed.values_list("pk", flat=True)),
            "following": followed.exclude(pk__in=follows.friends_of(player, now)),
            "followers": company.unanswered_followers(player, now),
            "opponents": company.recent_opponents(player, now),
        }
    return render(request, "players/index.html", context)


@login_required
@or_back_by_get
def follow(request: HttpRequest, username: str) -> HttpResponse:
    assert isinstance(request.user, User)
    other = player_or_404(username)
    if request.method != "POST":
        return redirect(other)
    level, words = messages.SUCCESS, _("You follow %(name)s.") % {"name": other.marked_name}
    try:
        follows.follow(request.user, other, timezone.now())
    except follows.FollowError as error:
        level, words = messages.ERROR, str(error)
    # A match's page asks by script, since leaving it would withdraw an offer of a rematch.
    if not request.accepts("text/html"):
        return JsonResponse({"message": words}, status=200 if level == messages.SUCCESS else 403)
    messages.add_message(request, level, words)
    return back_to_next(request, other.get_absolute_url())


@login_required
@or_back_by_get
def unfollow(request: HttpRequest, username: str) -> HttpResponse:
    assert isinstance(request.user, User)
    other = player_or_404(username)
    if request.method == "POST":
        follows.unfollow(request.user, other)
    return back_to_next(request, other.get_absolute_url())


@login_required
@or_back_by_get
def presence(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if request.POST.get("hidden") not in ("true", "false"):
            raise BadRequest("`hidden` must be true or false.")
        assert isinstance(request.user, User)
        request.user.hides_presence = request.POST["hidden"] == "true"
        request.user.save(update_fields=["hides_presence"])
    return back_to_next(request, "account_settings")
