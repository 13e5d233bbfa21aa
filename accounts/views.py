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
from django.contrib import messages
from django.contrib.auth import login
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts.emails import ChangeEmailForm, change_email
from accounts.limits import OverLimitError, PageView
from accounts.models import User
from accounts.passwords import owner_of

#: For this long, signing up again with the same details is taken for the same form.
JUST_JOINED = timedelta(minutes=5)


def entrance(view: PageView) -> PageView:
    """For a page that only sends a signed-in visitor onward, and so needs no CSRF token of them.

    Signing in changes the token, so the form that did it holds a stale one.
    """
    protected = csrf_protect(view)

    @wraps(view)
    def enter(request: HttpRequest) -> HttpResponse:
        return view(request) if request.user.is_authenticated else protected(request)

    return csrf_exempt(enter)


class SignupView(views.SignupView):
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # The name was taken while this password was being hashed. The form now says so.
            form.full_clean()
            if form.is_valid():
                raise
            return self.form_invalid(form)

    def form_invalid(self, form: Any) -> Any:
        just_made = _account_named_in(self.request).filter(
            date_joined__gt=timezone.now() - JUST_JOINED
        )
        email = form.data.get("email", "").strip().lower()
        if account := _with_new_password(self.request, just_made, email):
            login(self.request, account)
            onward = self.get_success_url() or get_adapter().get_signup_redirect_url(self.request)
            return HttpResponseRedirect(onward)
        return super().form_invalid(form)


class PasswordChangeView(views.PasswordChangeView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # The change ended the session whose cookie this is.
        if request.user.is_anonymous and (
            account := _with_new_password(request, _account_named_in(request))
        ):
            login(request, account)
            return self._changed_already()
        return super().dispatch(request, *args, **kwargs)

    def form_invalid(self, form: Any) -> Any:
        account = User.objects.filter(pk=form.user.pk)
        if list(form.errors) == ["oldpassword"] and _with_new_password(self.request, account):
            return self._changed_already()
        return super().form_invalid(form)

    def _changed_already(self) -> HttpResponse:
        messages.success(self.request, _("Your new password is set."))
        return HttpResponseRedirect(self.get_success_url())


class EmailView(views.EmailView):
    form_class = ChangeEmailForm

    def form_valid(self, form: ChangeEmailForm) -> HttpResponse:
        address = change_email(form.user, form.cleaned_data["email"])
        if not address.verified:
            address.send_confirmation(self.request)
        text = _("Your email address is now %(email)s.")
        messages.success(self.request, text % {"email": address.email})
        return HttpResponseRedirect(self.get_success_url())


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
