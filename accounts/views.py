"""allauth's pages, where they need more: chiefly so that a form sent twice ends as if sent once.

The second may arrive while the first is being handled, after it with the cookies that it set, or
after it without them, since a browser drops the reply to a request that it has given up on.
"""

from contextlib import suppress
from datetime import timedelta
from functools import wraps
from typing import Any

from allauth.account import views
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from accounts import emails, invitations, recovery, second_factors
from accounts.forms import ChangeEmailForm, RemoveEmailForm
from accounts.limits import OverLimitError, PageView
from accounts.models import User
from accounts.passwords import owner_of

#: For this long, the same details sent again are taken for the same form.
SAME_FORM_FOR = timedelta(minutes=5)


def entrance(view: PageView) -> PageView:
    """For a page that only sends a signed-in visitor onward, and so needs no CSRF token of them.

    Signing in changes the token, so the form that did it holds a stale one.
    """
    protected = csrf_protect(view)

    @wraps(view)
    def enter(request: HttpRequest) -> HttpResponse:
        return view(request) if request.user.is_authenticated else protected(request)

    return csrf_exempt(enter)


@require_safe
@never_cache
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """The secret stays in the address, which a chat app's browser may hand on to another."""
    return redirect(reverse("account_signup", query={invitations.KEY: secret}))


class SignupView(views.SignupView):
    def is_open(self) -> bool:
        return (
            not settings.MEMBERS_ONLY or invitations.held_by(self.request, timezone.now()).exists()
        )

    def closed(self) -> HttpResponse:
        context = {"had_invitation": bool(invitations.secret_in(self.request))}
        return self._signed_up_already() or render(
            self.request, "account/signup_closed.html", context, status=403
        )

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # So that they can read another page first, and come back by the header's link.
        if settings.MEMBERS_ONLY:
            request.session[invitations.KEY] = invitations.secret_in(request)
        return super().get(request, *args, **kwargs)

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except invitations.InvitationGoneError:
            return self.closed()
        except IntegrityError:
            # The name was taken while this password was being hashed. The form now says so.
            form.full_clean()
            if form.is_valid():
                raise
            return self.form_invalid(form)

    def form_invalid(self, form: Any) -> Any:
        return self._signed_up_already() or super().form_invalid(form)

    def _signed_up_already(self) -> HttpResponse | None:
        just_made = _account_named_in(self.request).filter(
            date_joined__gt=timezone.now() - SAME_FORM_FOR
        )
        email = self.request.POST.get("email", "").strip().lower()
        if account := _with_new_password(self.request, just_made, email):
            _sign_in_again(self.request, account)
            onward = self.get_success_url() or get_adapter().get_signup_redirect_url(self.request)
            return HttpResponseRedirect(onward)
        return None


class PasswordChangeView(views.PasswordChangeView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # The change ended the session whose cookie this is.
        if request.user.is_anonymous and (
            account := self._just_changed(_account_named_in(request))
        ):
            _sign_in_again(request, account)
            return self._changed_already()
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> Any:
        cache.set(self._mark(form.user), True, SAME_FORM_FOR.total_seconds())
        return super().form_valid(form)

    def form_invalid(self, form: Any) -> Any:
        if self._just_changed(User.objects.filter(pk=form.user.pk)):
            return self._changed_already()
        return super().form_invalid(form)

    def _just_changed(self, accounts: QuerySet[User]) -> User | None:
        """The account, if this very form has been accepted for it, and its change still stands."""
        account = accounts.first()
        if account and cache.get(self._mark(account)):
            return _with_new_password(self.request, accounts)
        return None

    def _mark(self, account: User) -> str:
        typed = [self.request.POST.get(name) for name in ("oldpassword", "password1", "password2")]
        return salted_hmac(__name__, repr([account.pk, *typed]), algorithm="sha256").hexdigest()

    def _changed_already(self) -> HttpResponse:
        messages.success(self.request, _("Your new password is set."))
        return HttpResponseRedirect(self.get_success_url())


@login_required
@sensitive_post_parameters()
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def email_settings(request: HttpRequest) -> HttpResponse:
    """In place of allauth's page, whose actions change an address with no password."""
    account = request.user
    assert isinstance(account, User)
    form, removal = ChangeEmailForm(user=account), RemoveEmailForm(user=account)
    unconfirmed = emails.address_to_confirm(account)
    if "action_send" in request.POST:
        if unconfirmed:
            try:
                emails.ask_to_confirm(request, unconfirmed)
            except OverLimitError as over:
                return over.page(request)
            return _email_page(request, _("Confirmation email sent to %(email)s."), account.email)
    elif "action_remove" in request.POST:
        removal = RemoveEmailForm(request.POST, user=account)
        if removal.is_valid():
            emails.remove_email(request, account, old := removal.cleaned_data["email"])
            account.refresh_from_db(fields=["email"])
            recovery.offer(request, account)
            return _email_page(request, _("Removed email address %(email)s."), old)
    elif request.method == "POST":
        form = ChangeEmailForm(request.POST, user=account)
        if form.is_valid():
            emails.change_email(request, account, new := form.cleaned_data["email"])
            return _email_page(request, _("Your email address is now %(email)s."), new)
    context = {"form": form, "removal": removal, "can_confirm": bool(unconfirmed)}
    return render(request, "account/email.html", context)


def _email_page(request: HttpRequest, message: str, address: str) -> HttpResponse:
    messages.success(request, message % {"email": address})
    return redirect("account_email")


def _sign_in_again(request: HttpRequest, account: User) -> None:
    """A form proves only the password. Where that is not enough, the next page asks to sign in."""
    if not second_factors.of(account).exists():
        login(request, account)


def _account_named_in(request: HttpRequest) -> QuerySet[User]:
    name = request.POST.get("username", "").strip()
    if not name.isprintable():  # PostgreSQL refuses even to look for a NUL.
        return User.objects.none()
    return User.objects.filter(username=name, is_active=True)


def _with_new_password(
    request: HttpRequest, accounts: QuerySet[User], email: str | None = None
) -> User | None:
    """The account, if it already has the password that the form asks for, and any such address."""
    if found := [account for account in accounts if email in (None, account.email)]:
        with suppress(OverLimitError):
            return owner_of(request.POST.get("password1", ""), found, request)
    return None
