"""Reading settings from the environment.

A malformed value is noted as a fault and read as if unset, so that the rest can be checked too. No
message quotes a URL, which may hold a password.
"""

import os
import re
import warnings
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from environ import Env
from redis.connection import parse_url

from dominoes_site.config import faults

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
NO_MAIL_SERVER = "consolemail://"
SHORTEST_KEY = 50


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        faults.note(f"{name} must be true or false.")
    return value in ("1", "true", "yes", "on")


def folder(name: str, default: Path) -> Path:
    try:
        return Path(text(name) or default).expanduser().resolve()
    except RuntimeError:
        faults.note(f"{name} must be a folder's path, such as /var/lib/dominoes.")
        return default


def hosts(name: str) -> list[str]:
    for host in words(name):
        domain, port = split_domain_port(host)
        if host != "*" and (port or not domain):
            faults.note(f"{name} must list host names, with no scheme, port or path.")
            return []
    return words(name)


def origins(name: str) -> list[str]:
    listed = [word.lower().removesuffix("/") for word in words(name)]
    if not all(re.fullmatch(r"https?://(\*\.)?[a-z0-9.-]+(:[0-9]{1,5})?", one) for one in listed):
        faults.note(f"{name} must list origins, such as https://push.example.org, with no path.")
        return []
    return listed


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(name)]
    except ValueError:
        faults.note(f"{name} must list addresses or networks, such as 127.0.0.1 or 10.0.0.0/8.")
        return []


def database(name: str) -> dict[str, Any]:
    """Empty if the variable is not set."""
    if not text(name):
        return {}
    try:
        with warnings.catch_warnings(action="ignore"):
            config: dict[str, Any] = Env.db_url_config(text(name))
    except (ValueError, ImproperlyConfigured):
        config = {}
    is_known = config.get("ENGINE") in (SQLITE, POSTGRESQL)
    if not is_known or config.get("NAME") in ("", ":memory:"):
        faults.note(f"{name} must look like postgres://user:password@host:5432/database.")
        return {}
    return config


def redis_url(name: str) -> str:
    url = text(name)
    try:
        if url and "host" not in parse_url(url):
            raise ValueError
    except ValueError:
        faults.note(f"{name} must look like redis://:password@host:6379/0.")
        return ""
    return url


def redis_database(url: str) -> int:
    return int(parse_url(url).get("db", 0))


def email(name: str) -> dict[str, Any]:
    url = text(name) or NO_MAIL_SERVER
    try:
        if urlsplit(url).scheme not in Env.EMAIL_SCHEMES:
            raise ValueError
        return dict(Env.email_url_config(url))
    except ValueError:
        faults.note(f"{name} must look like smtp+tls://user:password@host:587.")
        return dict(Env.email_url_config(NO_MAIL_SERVER))


def sender(name: str, mail_url: str) -> str:
    """By default the mail server's user, since most servers refuse mail from anyone else."""
    if not text(name):
        user = email(mail_url)["EMAIL_HOST_USER"] or ""
        return user if _is_address(user) else "dominoes@localhost"
    if not _is_address(parseaddr(text(name))[1]):
        faults.note(f"{name} must look like club@example.org or Club <club@example.org>.")
    return text(name)


def _is_address(address: str) -> bool:
    try:
        Address(addr_spec=address)
    except (ValueError, IndexError, HeaderParseError):
        return False
    return True


def check_fit_for_https(secret_key: str) -> None:
    """A public site gets none of the defaults that suit a laptop."""
    needs = {
        "ALLOWED_HOSTS": "the site's host names, such as dominoes.example.org",
        "DOMINOES_PROXIES": "the address of the proxy that handles TLS, such as 127.0.0.1",
    }
    for name, why in needs.items():
        if not text(name):
            faults.note(f"DOMINOES_HTTPS needs {name}, {why}.")
    if 0 < len(secret_key) < SHORTEST_KEY:
        remedy = "Unset it" if text("SECRET_KEY") else "Delete secret-key in DOMINOES_HOME"
        faults.note(
            f"DOMINOES_HTTPS needs a SECRET_KEY of {SHORTEST_KEY} characters or more. "
            f"{remedy}, and the site makes its own."
        )
    if flag("DOMINOES_DEBUG"):
        faults.note("DOMINOES_DEBUG shows secrets, so it can't go with DOMINOES_HTTPS.")
