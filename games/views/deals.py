from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.proofs import deal_proof
from games.views.table import match_and_seat


@require_safe
@never_cache
def proof(request: HttpRequest, match_id: str, number: int) -> JsonResponse:
    match, seat = match_and_seat(request, match_id)
    if found := deal_proof(match, number, seat.index if seat else None):
        return JsonResponse(found)
    return JsonResponse({"error": _("There is no proof for that round, or not yet.")}, status=404)
