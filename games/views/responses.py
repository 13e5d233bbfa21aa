"""Refusals that several views give."""

from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts import bearer, limits
from accounts.guests import current_player
from games.forms import MatchForm
from games.models import new_id


def bad_choices(request: HttpRequest, form: Form) -> HttpResponse:
    problems = [f"{field.label}: {error}" for field in form for error in field.errors]
    problems += map(str, form.non_field_errors())
    if bearer.has_token(request):
        fields = {name: list(errors) for name, errors in form.errors.items()}
        return bearer.refusal(400, "invalid", " ".join(problems), fields)
    context: dict[str, object] = {"problems": problems}
    if isinstance(form, MatchForm) and form.has_only_bad_rules:
        # The rules can be mended in place, and the rest is sent again as it came.
        kept = [field for field in form if field.name in form.base_fields.keys() - {"players"}]
        context |= {"entry": form.entry, "chosen": request.POST.dict(), "kept": kept}
    return render(request, "games/bad_choices.html", context, status=400)


def too_many_starts(request: HttpRequest) -> HttpResponse | None:
    """Count one start against this player and their address, and refuse it if it is too many."""
    player = current_player(request)
    # A new visitor has no count of their own yet, so only their address's can stop them.
    whom = player.pk if player else new_id()
    try:
        limits.spend(start_match=whom, start_match_address=limits.address_of(request))
    except limits.OverLimitError as over:
        return over.page(request, _("Too many matches have been started from here just now."))
    return None


def json_error(message: str, status: int, retry_after: int | None = None) -> JsonResponse:
    headers = {"Retry-After": str(retry_after)} if retry_after else None
    return JsonResponse({"error": message}, status=status, headers=headers)
