"""Turning an account into a bot, for good."""

from allauth.account.forms import ReauthenticateForm
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts.models import User
from lobby.services.asking import withdraw_all
from lobby.services.joining import leave_table
from lobby.services.seating import lobby_lock


def obstacle(account: User) -> str | None:
    """Why this account can't become a bot."""
    if account.seats.exists() or account.ratings.exists():
        return _("This account has played, so it can’t become a bot. Make a new one for your bot.")
    if account.entrants.exists():
        return _("This account has entered a tournament, so it can’t become a bot.")
    return None


def become_bot(account: User) -> None:
    """Unless there is an `obstacle`. The lock keeps a table from seating it meanwhile."""
    with lobby_lock():
        if not (account.is_bot or obstacle(account)):
            leave_table(account)
            withdraw_all(account)
            User.objects.filter(pk=account.pk).update(is_bot=True)
            account.is_bot = True


@login_required
@sensitive_post_parameters()
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def bot_account(request: HttpRequest) -> HttpResponse:
    account = request.user
    assert isinstance(account, User)
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=account)
    if form.is_valid():
        become_bot(account)
    if account.is_bot:
        messages.success(request, _("This account is a bot. Its program needs a token to play."))
        return redirect("tokens")
    return render(request, "account_data/bot.html", {"form": form, "obstacle": obstacle(account)})
