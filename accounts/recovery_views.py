"""Making a recovery code and using one. Each form ends the same way if it is sent twice."""

from datetime import datetime

from allauth.account.signals import password_reset
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import recovery
from accounts.forms import MakeCodeForm, UseCodeForm
from accounts.models import User
from accounts.views import SAME_FORM_FOR


@login_required
@sensitive_post_parameters()
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def make_code(request: HttpRequest) -> HttpResponse:
    account, now = request.user, timezone.now()
    assert isinstance(account, User)
    made_at = recovery.made_at(account)
    form = MakeCodeForm(
        request.POST if request.method == "POST" else None,
        user=account,
        initial={"replaces": made_at.isoformat() if made_at else ""},
    )
    if not form.is_valid():
        return render(request, "account/recovery_code.html", {"form": form, "made_at": made_at})
    code = recovery.code_from(form.cleaned_data["seed"], account)
    is_kept = recovery.keep(request, account, code, form.cleaned_data["replaces"], now)
    if is_kept or _was_just_made(account, code, now):
        return render(request, "account/recovery_code_made.html", {"code": code})
    messages.warning(request, _("That page was out of date, so nothing has changed."))
    return redirect("recovery_code")


def _was_just_made(account: User, code: str, now: datetime) -> bool:
    made_at = recovery.made_at(account)
    return bool(made_at and made_at > now - SAME_FORM_FOR and recovery.owner_of(code) == account)


@sensitive_post_parameters()
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def use_code(request: HttpRequest) -> HttpResponse:
    form = UseCodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if account := _recover(request, form.cleaned_data["code"], form.cleaned_data["password1"]):
            password_reset.send(User, request=request, user=account)
            text = _("The code is now used up. Sign in as %(name)s with your new password.")
            messages.success(request, text % {"name": account.username})
            return redirect("account_login")
        form.add_error("code", _("That code is mistyped, or it no longer works."))
    return render(request, "account/recover.html", {"form": form})


def _recover(request: HttpRequest, code: str, password: str) -> User | None:
    """The account to which this code gives this password, or has just given it."""
    mark = salted_hmac(__name__, repr([code, password]), algorithm="sha256").hexdigest()
    if account := recovery.owner_of(code):
        cache.set(mark, account.pk, SAME_FORM_FOR.total_seconds())
        if recovery.use(request, account, code, password):
            return account
    account = User.objects.filter(pk=cache.get(mark)).first()
    return account if account and account.check_password(password) else None
