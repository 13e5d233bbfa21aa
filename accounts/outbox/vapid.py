"""How the site proves to a push service that it is the one a browser subscribed to (RFC 8292)."""

import re
import time
from email.utils import parseaddr
from functools import lru_cache

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from accounts.outbox.models import SiteKey

HOUR = 60 * 60
#: A name that means something beyond one machine or one network.
_PUBLIC_NAME = re.compile(r"([a-z0-9-]+\.)+(?!(localhost|local|lan|internal)$)[a-z][a-z0-9-]+")
_NO_CONTACT = "mailto:dominoes@example.org"


def public_key() -> str:
    """As a browser's `applicationServerKey` takes it."""
    key = Vapid.from_pem(_pem().encode()).public_key
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def authorization(service: str) -> str:
    """Apple asks for a new token no more than once an hour."""
    return _signed(_pem(), service, _subject(), int(time.time()) // HOUR)


@lru_cache(maxsize=256)
def _signed(pem: str, service: str, subject: str, hour: int) -> str:
    claims = {"aud": service, "sub": subject, "exp": (hour + 12) * HOUR}
    return str(Vapid.from_pem(pem.encode()).sign(claims)["Authorization"])


def _subject() -> str:
    """Whom a push service can turn to. Apple refuses a token that names localhost."""
    _name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
    hosts = (host.lower().strip(".") for host in settings.ALLOWED_HOSTS)
    if _PUBLIC_NAME.fullmatch(sender.rpartition("@")[2].lower()):
        return f"mailto:{sender}"
    return next((f"https://{host}" for host in hosts if _PUBLIC_NAME.fullmatch(host)), _NO_CONTACT)


def _pem() -> str:
    """Made when it is first wanted. Of processes that make one at once, all keep the first."""
    return SiteKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem})[0].pem


def _new_pem() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())
