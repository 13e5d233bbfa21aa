"""allauth's routes that take a form, under the site's limits. The rest of its own come later."""

from allauth.account import views as allauth
from django.http import HttpRequest
from django.urls import path, re_path

from accounts import views
from accounts.limits import account_of, address_of, limited


def _email_of(request: HttpRequest) -> str:
    return request.POST.get("email", "").strip().lower()


urlpatterns = [
    path(
        "signup/",
        views.entrance(limited(views.SignupView.as_view(), sign_up=address_of)),
        name="account_signup",
    ),
    path(
        "login/", views.entrance(limited(allauth.login, sign_in=address_of)), name="account_login"
    ),
    path(
        "reauthenticate/",
        limited(allauth.reauthenticate, sign_in=address_of),
        name="account_reauthenticate",
    ),
    path(
        "email/", limited(views.EmailView.as_view(), change_email=account_of), name="account_email"
    ),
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
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        limited(allauth.password_reset_from_key, reset_password_address=address_of),
        name="account_reset_password_from_key",
    ),
]
