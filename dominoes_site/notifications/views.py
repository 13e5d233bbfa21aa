from django.contrib import messages
from django.core.exceptions import BadRequest
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests, limits
from accounts.outbox import subscriptions, vapid
from accounts.outbox.models import Switches
from dominoes_site.notifications.forms import EndpointForm, SubscriptionForm, SwitchesForm


@require_safe
@never_cache
def key(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"public_key": vapid.public_key()})


@require_POST
@sensitive_post_parameters()
def subscribe(request: HttpRequest) -> HttpResponse:
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        return _refusal(form)
    try:
        limits.spend(subscribe_address=limits.address_of(request))
        player = guests.ensure_player(request)
        limits.spend(subscribe=player.pk)
    except limits.OverLimitError as over:
        return over.page(request)
    subscriptions.subscribe(request, player, timezone.now(), **form.cleaned_data)
    return JsonResponse({"subscribed": True})


@require_POST
@sensitive_post_parameters()
def unsubscribe(request: HttpRequest) -> HttpResponse:
    form = EndpointForm(request.POST)
    if not form.is_valid():
        return _refusal(form)
    if player := guests.current_player(request):
        player.subscriptions.filter(endpoint=form.cleaned_data["endpoint"]).delete()
    return JsonResponse({"subscribed": False})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def switches(request: HttpRequest) -> HttpResponse:
    """A guest's page. An account has the same form in its settings."""
    player = guests.current_player(request)
    if player and request.method == "POST":
        form = SwitchesForm(request.POST, player=player)
        if not form.is_valid():
            raise BadRequest("That kind of notification is not offered.")
        form.save(site=request.build_absolute_uri("/").removesuffix("/"))
        messages.success(request, _("Your choice of notifications is saved."))
        return redirect("notifications:switches" if player.is_guest else "account_settings")
    if player and player.is_guest:
        return render(request, "notifications/guest.html", {"player": player})
    return redirect("account_settings")


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def stop_mail(request: HttpRequest, secret: str) -> HttpResponse:
    """A mailbox posts here with no cookie, and a scanner of links must change nothing."""
    chosen = get_object_or_404(Switches, secret=secret)
    if request.method == "POST":
        chosen.daily_mail = False
        chosen.save(update_fields=["daily_mail"])
    return render(request, "notifications/stop_mail.html", {"is_stopped": not chosen.daily_mail})


def _refusal(form: Form) -> HttpResponse:
    return JsonResponse({"errors": form.errors}, status=400)
