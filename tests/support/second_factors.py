"""An authenticator app, written from RFC 6238 and sharing no code with the site."""

import hmac
import time
from base64 import b32decode

from allauth.mfa.models import Authenticator

KEY = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"


def code_for(key=KEY):
    step = int(time.time()) // 30
    digest = hmac.digest(b32decode(key), step.to_bytes(8), "sha1")
    at = digest[-1] & 15
    return f"{(int.from_bytes(digest[at : at + 4]) & 0x7FFFFFFF) % 10**6:06}"


def give_app(account):
    Authenticator.objects.create(user=account, type="totp", data={"secret": KEY})
    return account
