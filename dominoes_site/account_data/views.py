"""An account's settings, and downloading its data or closing it."""

import asyncio
import gzip
from collections.abc import AsyncIterator
from io import BytesIO
from threading import BoundedSemaphore

from allauth.account.forms import ReauthenticateForm
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import limits, recovery, second_factors
from accounts.models import User
from dominoes_site.account_data.closing import close_account
from dominoes_site.account_data.export import gzipped_export

#: Each download keeps one of the process's `PAGE_THREADS` waiting, so most must stay free.
DOWNLOADS_AT_ONCE = 2
BUSY_SECONDS = 30
JSON = "application/json"
PIECE_BYTES = 64 * 1024

_downloads = BoundedSemaphore(DOWNLOADS_AT_ONCE)
_signer = signing.Signer(salt=__name__)


@login_required
@require_safe
@never_cache
def account_settings(request: HttpRequest) -> HttpResponse:
    blocks = _account(request).blocks_made.select_related("blocked").order_by("-pk")
    context = {
        "blocks": blocks,
        "code_made_at": recovery.made_at(_account(request)),
        "has_second_factor": second_factors.of(_account(request)).exists(),
    }
    return render(request, "account_data/settings.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def download(request: HttpRequest) -> HttpResponseBase:
    # It replays every match of theirs, so it is a POST, which can be limited and isn't prefetched.
    if request.method != "POST":
        return redirect("account_settings")
    player = _account(request)
    if not _downloads.acquire(blocking=False):
        busy = limits.OverLimitError(BUSY_SECONDS)
        return busy.page(request, _("Other downloads are being prepared just now."))
    try:
        limits.spend(download_data=player.pk)
        content = gzipped_export(player, timezone.now())
    except limits.OverLimitError as over:
        return over.page(request, _("You have downloaded your data several times lately."))
    finally:
        _downloads.release()
    response = _json_response(request, content)
    name = f"dominoes-{player.username}.json"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def close(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        player, now = _account(request), timezone.now()
        # allauth's form counts a wrong password against the same limit as signing in.
        form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=player)
        if not form.is_valid():
            account = _signer.sign(str(player.pk))
            context = {"form": form, "account": account, "is_banned": player.is_banned(now)}
            return render(request, "account_data/close.html", context)
        close_account(player, now)
        logout(request)
    elif not _is_closed(request.POST.get("account", "")):
        return redirect_to_login(request.get_full_path())
    messages.success(request, _("Your account is closed. Thank you for playing."))
    return redirect("home")


def _is_closed(signed_id: str) -> bool:
    """The form names its account, since by a second press there is no session left to say."""
    try:
        return User.objects.filter(pk=_signer.unsign(signed_id), is_active=False).exists()
    except signing.BadSignature:
        return False


def _account(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _json_response(request: HttpRequest, gzipped: bytes) -> HttpResponseBase:
    """It may unpack to twenty times its size."""
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzipped, JSON, headers={"Content-Encoding": "gzip"})
    if len(gzipped) <= PIECE_BYTES:
        return HttpResponse(gzip.decompress(gzipped), JSON)
    return StreamingHttpResponse(_pieces(gzipped), JSON)


async def _pieces(gzipped: bytes) -> AsyncIterator[bytes]:
    """Asynchronous, or Django would gather them all before it sent one."""
    with gzip.open(BytesIO(gzipped)) as file:
        while piece := await asyncio.to_thread(file.read, PIECE_BYTES):
            yield piece
