"""allauth's routes that take a form, under the site's limits. The rest of its own come later."""

from allauth.account import views as allauth
from django.http import HttpRequest
from django.urls import include, path, re_path, reverse_lazy

from accounts import browsers, recovery_views, token_views, views
from accounts.limits import account_of, address_of, limited
from accounts.models import User


def _email_of(request: HttpRequest) -> str:
    return request.POST.get("email", "").strip().lower()


def _signing_in(request: HttpRequest) -> object:
    """A stranger on the same Wi-Fi can't use up the count of a browser that the account knows."""
    named = User.named(request.POST.get("login", "").strip()).first()
    return named.pk if named and browsers.known_as(request, named) else address_of(request)


urlpatterns = [
    path(
        "signup/",
        views.entrance(limited(views.SignupView.as_view(), sign_up=address_of)),
        name="account_signup",
    ),
    path(
        "login/", views.entrance(limited(allauth.login, sign_in=_signing_in)), name="account_login"
    ),
    path(
        "reauthenticate/",
        limited(allauth.reauthenticate, sign_in=account_of),
        name="account_reauthenticate",
    ),
    path("2fa/", include("accounts.second_factor_urls")),
    path("email/", limited(views.email_settings, change_email=account_of), name="account_email"),
    path(
        "password/change/",
        limited(views.PasswordChangeView.as_view(), change_password=account_of),
        name="account_change_password",
    ),
    path(
        "password/reset/",
        limited(
            allauth.password_reset, reset_password=_email_of, reset_password_address=address_of
        ),
        name="account_reset_password",
    ),
    path(
        "recovery-code/",
        limited(recovery_views.make_code, make_recovery_code=account_of),
        name="recovery_code",
    ),
    path(
        "password/recover/",
        limited(recovery_views.use_code, use_recovery_code=address_of),
        name="recover",
    ),
    path("tokens/", limited(token_views.token_list, make_token=account_of), name="tokens"),
    path("tokens/<int:token_id>/revoke/", token_views.revoke, name="revoke_token"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        limited(
            allauth.PasswordResetFromKeyView.as_view(success_url=reverse_lazy("account_login")),
            reset_password_address=address_of,
        ),
        name="account_reset_password_from_key",
    ),
]
