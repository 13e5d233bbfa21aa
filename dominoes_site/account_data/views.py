from allauth.account.forms import ReauthenticateForm
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from dominoes_site.account_data.closing import close_account
from dominoes_site.account_data.export import export
from dominoes_site.limits import over_hourly_limit


@login_required
@require_safe
@never_cache
def account_settings(request: HttpRequest) -> HttpResponse:
    blocks = _account(request).blocks_made.select_related("blocked").order_by("-pk")
    return render(request, "account_data/settings.html", {"blocks": blocks})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    # It replays every match of theirs, so it is a POST, which can be limited and isn't prefetched.
    if request.method != "POST":
        return redirect("account_settings")
    message = _("You have downloaded your data several times just now. Try again in an hour.")
    if refusal := over_hourly_limit(request, "download_data", message):
        return refusal
    player = _account(request)
    disposition = content_disposition_header(True, f"dominoes-{player.username}.json")
    return JsonResponse(
        export(player, timezone.now()),
        json_dumps_params={"indent": 1},
        headers={"Content-Disposition": disposition},
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def close(request: HttpRequest) -> HttpResponse:
    player = _account(request)
    # allauth's form counts a wrong password against the same limit as signing in.
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=player)
    if not form.is_valid():
        return render(request, "account_data/close.html", {"form": form})
    close_account(player, timezone.now())
    logout(request)
    messages.success(request, _("Your account is closed. Thank you for playing."))
    return redirect("home")


def _account(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user
