from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.outbox.models import Kind, Push, Switches
from accounts.outbox.origins import allowed_origin
from dominoes_site.notifications.daily_mail import can_be_mailed
from games.catalogue import CATALOGUE

POINT_BYTES, AUTH_BYTES = 65, 16


class EndpointForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)


class SubscriptionForm(EndpointForm):
    """A script fills it in, so its errors are not translated."""

    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not (service := allowed_origin(endpoint)):
            raise forms.ValidationError("This site does not push to that origin.")
        self.cleaned_data["service"] = service
        return endpoint

    def clean_p256dh(self) -> str:
        point = self._bytes_of("p256dh", POINT_BYTES)
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise forms.ValidationError("This is no P-256 public key.") from None
        return urlsafe_base64_encode(point)

    def clean_auth(self) -> str:
        return urlsafe_base64_encode(self._bytes_of("auth", AUTH_BYTES))

    def _bytes_of(self, field: str, length: int) -> bytes:
        try:
            decoded = urlsafe_base64_decode(self.cleaned_data[field])
        except ValueError:
            decoded = b""
        if len(decoded) != length:
            raise forms.ValidationError(f"This must be {length} bytes, in base64url.")
        return decoded


def _rated_games() -> list[tuple[str, StrOrPromise]]:
    return [(key, entry.name) for key, entry in CATALOGUE.items() if entry.rules.can_be_rated]


class SwitchesForm(forms.Form):
    """It has only the switches that mean something for this player."""

    kinds = forms.MultipleChoiceField(
        label=_("Notify me when"), required=False, widget=forms.CheckboxSelectMultiple
    )
    alert_games = forms.MultipleChoiceField(
        label=Kind.WAITING.label,
        choices=_rated_games,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    daily_mail = forms.BooleanField(
        label=_("Mail me about turns that wait, once a day at most"), required=False
    )

    def __init__(self, data: QueryDict | None = None, *, player: User) -> None:
        self.player = player
        unoffered = {Kind.WAITING, Kind.CHALLENGE} if player.is_guest else {Kind.WAITING}
        self.offered = [kind for kind in Kind if kind not in unoffered]
        stored = Switches.objects.filter(user=player).first() or Switches()
        wanted = [kind for kind in self.offered if kind not in stored.muted]
        initial = {"alert_games": stored.alert_games, "daily_mail": stored.daily_mail}
        super().__init__(data, initial={"kinds": wanted, **initial})
        kinds = self.fields["kinds"]
        assert isinstance(kinds, forms.MultipleChoiceField)
        kinds.choices = [(kind.value, kind.label) for kind in self.offered]
        if player.is_guest:
            del self.fields["alert_games"]
        if not can_be_mailed(player):
            del self.fields["daily_mail"]

    @transaction.atomic
    def save(self, site: str) -> None:
        chosen = dict(self.cleaned_data)
        wanted = chosen.pop("kinds")
        muted = [kind.value for kind in self.offered if kind not in wanted]
        Switches.objects.update_or_create(
            user=self.player, defaults={"muted": muted, "site": site, **chosen}
        )
        unwanted = muted if chosen.get("alert_games") else [*muted, Kind.WAITING]
        Push.objects.filter(subscription__user=self.player, kind__in=unwanted).delete()
