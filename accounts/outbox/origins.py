"""Where the site may push. A browser names the address, so this is all that guards the network."""

import re

from django.conf import settings

#: Narrower than a URL may be, so that no other parser can find a different host in one.
_ENDPOINT = re.compile(
    r"(https?)://([a-z0-9-]+(?:\.[a-z0-9-]+)*)(?::([1-9][0-9]{0,4}))?(?:/[\w.~%!$&'()*+,;=:@/?-]*)?",
    re.ASCII | re.IGNORECASE,
)
_USUAL_PORTS = {"http": "80", "https": "443"}


def allowed_origin(endpoint: str) -> str | None:
    """The endpoint's origin, if `PUSH_ORIGINS` has it."""
    if not (found := _ENDPOINT.fullmatch(endpoint)):
        return None
    scheme, host, port = (part.lower() for part in found.groups(""))
    usual = _USUAL_PORTS[scheme]
    names = [host, f"*.{host.partition('.')[2]}"]
    ports = ["", f":{usual}"] if port in ("", usual) else [f":{port}"]
    if any(f"{scheme}://{name}{at}" in settings.PUSH_ORIGINS for name in names for at in ports):
        return f"{scheme}://{host}{ports[0]}"
    return None
