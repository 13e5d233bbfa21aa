"""The routes of `allauth.mfa` that the site offers, under the site's limits."""

from allauth.mfa.base import views as base
from allauth.mfa.recovery_codes import views as backup_codes
from allauth.mfa.webauthn import views as webauthn
from django.urls import path, reverse_lazy
from django.views.decorators.cache import never_cache

from accounts import second_factor_views as views
from accounts.limits import PageView, account_of, address_of, limited
from accounts.views import entrance


def _signing_in(view: PageView) -> PageView:
    return entrance(limited(view, sign_in=address_of))


def _confirming(view: PageView) -> PageView:
    return never_cache(limited(view, sign_in=account_of))


def _changing(view: PageView) -> PageView:
    return never_cache(limited(view, change_second_factor=account_of))


urlpatterns = [
    path("", never_cache(views.IndexView.as_view()), name="mfa_index"),
    path("authenticate/", _signing_in(views.SecondStepView.as_view()), name="mfa_authenticate"),
    path("reauthenticate/", _confirming(base.reauthenticate), name="mfa_reauthenticate"),
    path("totp/activate/", _changing(views.AddAppView.as_view()), name="mfa_activate_totp"),
    path("totp/deactivate/", _changing(views.RemoveAppView.as_view()), name="mfa_deactivate_totp"),
    path("recovery-codes/", backup_codes.view_recovery_codes, name="mfa_view_recovery_codes"),
    path(
        "recovery-codes/generate/",
        _changing(backup_codes.generate_recovery_codes),
        name="mfa_generate_recovery_codes",
    ),
    path(
        "recovery-codes/download/",
        backup_codes.download_recovery_codes,
        name="mfa_download_recovery_codes",
    ),
    path("webauthn/add/", _changing(webauthn.add_webauthn), name="mfa_add_webauthn"),
    path(
        "webauthn/keys/<int:pk>/remove/",
        _changing(views.RemovePasskeyView.as_view(success_url=reverse_lazy("mfa_index"))),
        name="mfa_remove_webauthn",
    ),
    path(
        "webauthn/login/",
        _signing_in(views.PasskeySignInView.as_view()),
        name="mfa_login_webauthn",
    ),
    path(
        "webauthn/reauthenticate/",
        _confirming(webauthn.reauthenticate_webauthn),
        name="mfa_reauthenticate_webauthn",
    ),
]
