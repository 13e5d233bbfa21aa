"""A guest's own page, and their link to another device."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import guests
from accounts.models import User
from accounts.outbox import subscriptions
from games.frames.pushes import close_sockets
from games.models import Match
from lobby.views.sharing import qr_code

LAPSING_SHOWN = 20


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def guest(request: HttpRequest) -> HttpResponse:
    """A POST makes a new link or, with `be`, goes back to a guest that this browser was."""
    player, former = guests.current_player(request), guests.former_guests(request.session)
    if player is None or not player.is_guest:
        return redirect("home")
    if request.method == "POST":
        if "be" not in request.POST:
            guests.renew_link(player)
        elif chosen := {str(each.pk): each for each in former}.get(request.POST["be"]):
            _become(request, chosen)
        return redirect("guest")
    lapsing = Match.objects.filter(seats__user=player, warned_at__gt=F("changed_at"))
    context = {
        "player": player,
        "former": former,
        "lapsing": lapsing.exclude(ended_at=None).order_by("warned_at")[:LAPSING_SHOWN],
    }
    if player.guest_link:
        link = request.build_absolute_uri(reverse("guest_link", args=[player.guest_link]))
        context |= {"link": link, "qr_code": qr_code(link)}
    return render(request, "account_data/guest.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def guest_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST follows the link, so that nobody is made someone else by opening a page."""
    owner, player = User.objects.filter(guest_link=secret).first(), guests.recover_player(request)
    if owner and owner == player:
        return redirect("home")
    if owner and request.method == "POST" and not request.user.is_authenticated:
        _become(request, owner)
        return redirect("home")
    context = {"owner": owner, "player": player}
    return render(request, "account_data/guest_link.html", context, status=200 if owner else 410)


def _become(request: HttpRequest, chosen: User) -> None:
    if player := guests.current_player(request):
        close_sockets(player.pk, request.session.session_key)
        subscriptions.hand_over(request, chosen, [player])
    guests.become(request.session, chosen)
