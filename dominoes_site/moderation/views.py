"""Reporting and blocking, as players see them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import blocks, limits
from accounts.models import User
from dominoes_site.moderation.forms import ReportForm
from dominoes_site.moderation.models import Report
from games.models import Match
from lobby.views.responses import back_to_next


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, username: str) -> HttpResponse:
    reporter, accused = _you_and_them(request, username)
    match = _match_of(accused, request.GET.get("match", ""))
    is_banned = reporter.is_banned(timezone.now())

    def show(form: ReportForm, status: int = 200) -> HttpResponse:
        is_blocked = reporter.blocks_made.filter(blocked=accused).exists()
        context = {"form": form, "accused": accused, "match": match, "is_blocked": is_blocked}
        context["is_banned"] = is_banned
        return render(request, "moderation/report.html", context, status=status)

    if "blocked" in request.POST:
        _set_block(request, reporter, accused, request.POST["blocked"] == "1")
        draft = {name: request.POST.get(name) for name in ("category", "text")}
        if any(draft.values()) and not is_banned:
            messages.info(request, _("Your report has not been sent. You can still send it below."))
        return show(ReportForm(initial=draft))
    form = ReportForm(request.POST if request.method == "POST" else None)
    if is_banned and form.is_bound:
        return show(form, 403)
    if not form.is_valid():
        return show(form)
    if form.cleaned_data["block"]:
        _set_block(request, reporter, accused, True)
    contents = {name: form.cleaned_data[name] for name in ("category", "text")}
    try:
        _file_once(reporter, accused=accused, match=match, **contents)
    except limits.OverLimitError as over:
        message = _("You have sent many reports lately, so this one was not sent.")
        messages.error(request, f"{message} {over.advice}")
        response = show(form, 429)
        response["Retry-After"] = over.seconds
        return response
    messages.success(request, _("Thank you. A moderator will look at your report."))
    return redirect(accused)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def block(request: HttpRequest, username: str) -> HttpResponse:
    blocker, other = _you_and_them(request, username)
    if request.method != "POST":
        # Someone who had to sign in first comes back by GET.
        return redirect(other)
    if request.POST.get("blocked") not in ("0", "1"):
        raise BadRequest("`blocked` must be 1 or 0.")
    _set_block(request, blocker, other, request.POST["blocked"] == "1")
    return back_to_next(request, other.get_absolute_url())


def _file_once(reporter: User, **contents: object) -> None:
    """A second press of the button is not a second report."""
    same = reporter.reports_made.filter(status=Report.Status.OPEN, **contents)
    if same.exists():
        return
    limits.spend(report=reporter.pk)
    with transaction.atomic():
        # Two presses that arrive together take turns at the reporter's row.
        User.objects.select_for_update(no_key=True).get(pk=reporter.pk)
        if not same.exists():
            reporter.reports_made.create(created_at=timezone.now(), **contents)


def _set_block(request: HttpRequest, blocker: User, other: User, blocked: bool) -> None:
    if blocked:
        blocks.block(blocker, other)
        message = _("You have blocked %(name)s. You will not be paired again.")
    else:
        blocks.unblock(blocker, other)
        message = _("You have unblocked %(name)s.")
    messages.success(request, message % {"name": other.marked_name})


def _you_and_them(request: HttpRequest, username: str) -> tuple[User, User]:
    assert isinstance(request.user, User)
    other = get_object_or_404(User.named(username), is_active=True, is_guest=False)
    if other == request.user:
        raise PermissionDenied(_("You can't report or block yourself."))
    return request.user, other


def _match_of(accused: User, match_id: str) -> Match | None:
    if not match_id:
        return None
    if not match_id.isprintable():
        raise Http404
    return get_object_or_404(Match, pk=match_id, seats__user=accused)
