"""Listing, making and revoking an account's tokens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts import tokens
from accounts.forms import MakeTokenForm
from accounts.models import User
from accounts.views import SAME_FORM_FOR


@login_required
@sensitive_post_parameters()
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def token_list(request: HttpRequest) -> HttpResponse:
    account = request.user
    assert isinstance(account, User)
    form = MakeTokenForm(request.POST if request.method == "POST" else None, user=account)
    if form.is_valid():
        name, seed = form.cleaned_data["name"], form.cleaned_data["seed"]
        try:
            secret = tokens.make(request, account, name, seed, timezone.now(), resent=SAME_FORM_FOR)
        except tokens.TokenError as error:
            form.add_error(None, str(error))
        else:
            return render(request, "account/token_made.html", {"secret": secret})
    context = {"form": form, "tokens": account.tokens.order_by("pk")}
    return render(request, "account/tokens.html", context)


@login_required
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    assert isinstance(request.user, User)
    tokens.revoke(request.user, token_id)
    messages.success(request, _("That token no longer works."))
    return redirect("tokens")
