from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import ensure_player, recover_guest
from accounts.standing import require_good_standing
from games.refusals import RefusedError
from games.services import claims
from games.views.table import match_and_seat


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def claim(request: HttpRequest, match_id: str, secret: str) -> HttpResponse:
    """Only a POST takes the seat, so a link's preview doesn't use it up."""
    if not request.user.is_authenticated:
        recover_guest(request, request.path)
    match, own = match_and_seat(request, match_id)
    if own:
        return redirect(match)
    seat, problem = claims.seat_for(match, secret), None
    if seat and request.method == "POST":
        player, now = ensure_player(request), timezone.now()
        require_good_standing(player, now)
        try:
            claims.claim_seat(match.id, secret, player, now)
        except RefusedError as refusal:
            problem = refusal.message
        else:
            return redirect(match)
    context = {"match": match, "seat": seat, "problem": problem}
    return render(request, "games/claim.html", context, status=200 if seat else 410)
