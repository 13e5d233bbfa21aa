"""The rate limits of `docs/reference/settings.md`. `accounts.limits` does the counting."""

import re

from dominoes_site.config import environment as env
from dominoes_site.config import faults

#: A limit on an address leaves room for a club of 60 on one Wi-Fi.
DEFAULTS = {
    "sign_up": "180/m",
    "sign_in": "240/m",
    "wrong_password": "5/5m",
    "wrong_password_address": "150/m",
    "wrong_password_browsers": "20/5m",
    "wrong_code": "10/h",
    "change_second_factor": "30/h",
    "change_password": "5/m",
    "change_email": "10/h",
    "mail_unconfirmed": "30/h",
    "reset_password": "5/m",
    "reset_password_address": "120/m",
    "make_recovery_code": "10/h",
    "use_recovery_code": "20/10m",
    "start_match": "20/m",
    "start_match_address": "240/m",
    "challenge": "10/10m",
    "challenge_player": "3/10m",
    "make_tournament": "10/h",
    "enter_tournament": "300/m",
    "review": "120/m",
    "puzzle": "900/m",
    "report": "10/h",
    "subscribe": "30/h",
    "subscribe_address": "240/m",
    "download_data": "5/h",
    "own_matches": "30/m",
    "api": "120/m",
    "make_token": "30/h",
    "token": "300/m",
    "wrong_token": "120/m",
}

_RATE = re.compile(r"([1-9][0-9]{0,8})/([1-9][0-9]{0,3})?([smhd])")
_SECONDS = {"s": 1, "m": 60, "h": 60 * 60, "d": 24 * 60 * 60}


def read_limits(variable: str) -> dict[str, tuple[int, int]]:
    """Each limit as so many times in so many seconds, with the operator's changes."""
    changes = (word.partition("=")[::2] for word in env.words(variable))
    limits = {}
    for name, rate in (*DEFAULTS.items(), *changes):
        if not (found := _RATE.fullmatch(rate)):
            faults.note(f"{variable} must look like sign_up=300/m,wrong_password=10/15m.")
        elif name not in DEFAULTS:
            faults.note(f"{variable} has no {name!r}. It has {', '.join(DEFAULTS)}.")
        else:
            times, units, unit = found.groups("1")
            limits[name] = int(times), int(units) * _SECONDS[unit]
    return limits
