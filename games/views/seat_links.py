from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.bans import require_good_standing
from accounts.guests import ensure_player, recover_player
from games.models import GameChoice, SeatLink
from games.refusals import RefusedError
from games.services import guest_seats
from games.views.table import match_and_seat


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def seat_link(request: HttpRequest, match_id: str, secret: str) -> HttpResponse:
    match, own = match_and_seat(request, match_id)
    if own:
        return redirect(match)
    return follow_link(request, match, match.venue, secret, is_over=not match.is_live)


def follow_link(
    request: HttpRequest, target: GameChoice, venue: str, secret: str, *, is_over: bool
) -> HttpResponse:
    """For a match, a table or a tournament. Only a POST uses the link, so a preview doesn't."""
    player = recover_player(request)
    link = SeatLink.objects.filter(venue=venue, secret=secret, is_ended=False).first()
    if link and player and link.user_id == player.pk:
        return redirect(target)
    if is_over or (link and link.user_id):
        link = None
    problem = None
    if link and request.method == "POST":
        player, now = ensure_player(request), timezone.now()
        require_good_standing(player, now)
        try:
            guest_seats.use_link(link, player, now)
        except RefusedError as refusal:
            problem = refusal.message
        else:
            return redirect(target)
    context = {"target": target, "link": link, "is_over": is_over, "problem": problem}
    return render(request, "games/seat_link.html", context, status=200 if link else 410)
