"""The pages of `allauth.mfa`, where they need more."""

from typing import Any

from allauth.account.stages import LoginStageController
from allauth.mfa.base import views as base
from allauth.mfa.models import Authenticator
from allauth.mfa.stages import AuthenticateStage
from allauth.mfa.totp import views as totp
from allauth.mfa.webauthn import views as webauthn
from django.http import HttpRequest
from django.shortcuts import redirect

from accounts import limits, second_factors
from accounts.forms import AddAppForm
from accounts.models import User


class IndexView(base.IndexView):
    def get_context_data(self, **kwargs: Any) -> Any:
        is_owed = second_factors.is_owed_by(self.request.user)
        return super().get_context_data(**kwargs) | {"is_owed": is_owed}


class SecondStepView(base.AuthenticateView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Rescued while this page was open. allauth would bounce between it and the sign-in form.
        stage = LoginStageController.enter(request, AuthenticateStage.key)
        if stage and not second_factors.of(stage.login.user).exists():
            return stage.abort()
        return super().dispatch(request, *args, **kwargs)


class AddAppView(totp.ActivateTOTPView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # allauth would answer a second tap with the page that removes the app.
        if _has_app(request):
            return redirect("mfa_index")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> Any:
        del self.request.session[AddAppForm.SESSION_KEY]
        return super().form_valid(form)


class RemoveAppView(totp.DeactivateTOTPView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not _has_app(request):
            return redirect("mfa_index")
        return super().dispatch(request, *args, **kwargs)


class RemovePasskeyView(webauthn.RemoveWebAuthnView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_anonymous or not self.get_queryset().filter(pk=kwargs["pk"]).exists():
            return redirect("mfa_index")
        return super().dispatch(request, *args, **kwargs)


class PasskeySignInView(webauthn.LoginWebAuthnView):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Counted, since it stores a challenge for whoever asks."""
        try:
            limits.spend(sign_in=limits.address_of(request))
        except limits.OverLimitError as over:
            return over.page(request)
        return super().get(request, *args, **kwargs)


def _has_app(request: HttpRequest) -> bool:
    account = request.user
    if not isinstance(account, User):
        return False
    return second_factors.of(account).filter(type=Authenticator.Type.TOTP).exists()
