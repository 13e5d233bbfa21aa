"""Every setting comes from the environment or has a default. See `docs/reference/settings.md`."""

import ssl
from email.utils import parseaddr, quote
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF

from dominoes_site.config import environment as env
from dominoes_site.config.locations import (
    ASSETS,
    DEFAULT_HOME,
    IS_INSTALLED,
    embedded_database,
    stored_secret_key,
)
from dominoes_site.config.rate_limits import read_limits

# Lets annotations such as `ModelAdmin[Match]` run.
django_stubs_ext.monkeypatch()

DOMINOES_HOME = env.folder("DOMINOES_HOME", DEFAULT_HOME)
DATABASE_URL = env.text("DATABASE_URL")
REDIS_URL = env.redis_url("REDIS_URL")

#: On one line, since it goes into the headers of mail.
SITE_NAME = " ".join(env.text("DOMINOES_NAME").split()) or "Dominoes"
HAS_OWN_NAME = SITE_NAME != "Dominoes"
MEMBERS_ONLY = env.flag("DOMINOES_MEMBERS_ONLY")

DEBUG = env.flag("DOMINOES_DEBUG")
SECRET_KEY = env.text("SECRET_KEY") or stored_secret_key(DOMINOES_HOME)
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = env.hosts("ALLOWED_HOSTS") or LOOPBACK_HOSTS

#: `web.middleware.Forwarded` believes these alone about a visitor's address and scheme.
TRUSTED_PROXIES = env.networks("DOMINOES_PROXIES")
HTTPS = env.flag("DOMINOES_HTTPS")
if HTTPS:
    env.check_fit_for_https(SECRET_KEY)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# They ask for HSTS on subdomains and for `preload`, which would bind hosts that are not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "dominoes_site",
    "dominoes_site.moderation",
    "dominoes_site.upkeep",
    "lobby.tournaments",
    "lobby",
    "games",
    "ratings",
    "accounts.outbox",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "channels",
    "corsheaders",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "dominoes_site.web.assets.serving.static_files",
    "dominoes_site.web.compression.GZipMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.sessions.SessionMiddleware",
    "dominoes_site.token_gate.TokenGate",
    "dominoes_site.languages.choosing.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.browsers.remember_browsers",
    "django_htmx.middleware.HtmxMiddleware",
    "dominoes_site.members_only.PageGate",
]

ROOT_URLCONF = "dominoes_site.urls"
ASGI_APPLICATION = "dominoes_site.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel's are an app's already. Found twice, one that extends its namesake would repeat.
        "DIRS": [] if IS_INSTALLED else [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.outbox.posting.mail_context",
                "dominoes_site.members_only.context",
                "lobby.context_processors.whereabouts",
                "lobby.tournaments.context_processors.own_tournament",
            ],
        },
    },
]

# Database

#: How many pages, moves and other jobs for sockets one process works on at once.
PAGE_THREADS = 6
MOVE_THREADS = 3
SOCKET_THREADS = 2
#: Beat, and a worker for each queue.
WORKER_THREADS = 7

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.database("DATABASE_URL")
    or {"ENGINE": env.SQLITE, "NAME": embedded_database(DOMINOES_HOME)}
}
_options = DATABASES["default"].setdefault("OPTIONS", {})
if DATABASES["default"]["ENGINE"] == env.SQLITE:
    _options.update(
        transaction_mode="IMMEDIATE",
        timeout=20,
        init_command="PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    )
    # Or a worker would open the file for each task, which costs more than most sweeps do.
    CELERY_DB_REUSE_MAX = 1000
else:
    _options.setdefault("connect_timeout", 5)
    # Gives up on a server that vanished without closing its connections.
    _options.setdefault("tcp_user_timeout", 10_000)
    _options["pool"] = {
        "min_size": 1,
        # One for every thread that can want one, so pages never keep a move waiting.
        "max_size": PAGE_THREADS + MOVE_THREADS + SOCKET_THREADS + WORKER_THREADS,
        # Left to itself the pool backs off for minutes, and stays down long after the database.
        "timeout": 3,
        "reconnect_timeout": 3,
    }
    # This backend does the checking of connections itself.
    DATABASES["default"].update(
        ENGINE="dominoes_site.config.postgresql", CONN_HEALTH_CHECKS=False, CONN_MAX_AGE=0
    )
    # They outlive a transaction, after which PgBouncer may give us another connection.
    DATABASES["default"].setdefault("DISABLE_SERVER_SIDE_CURSORS", True)
SERIALIZATION_MODULES = {"jsonl": "dominoes_site.config.exact_jsonl"}

# Redis, or its stand-ins within one process

REDIS_TIMEOUTS = {"socket_timeout": 2, "socket_connect_timeout": 2}
CHANNEL_LAYERS: dict[str, Any] = {}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"polling_interval": 0.05}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, **REDIS_TIMEOUTS}],
            # Pub/sub spans all of a server's numbered databases, and each may be another site's.
            "prefix": f"dominoes.{env.redis_database(REDIS_URL)}.",
        },
    }
    CACHES["default"] = {
        "BACKEND": "dominoes_site.config.redis_clients.ForgivingRedisCache",
        "LOCATION": REDIS_URL,
    }
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "socket_timeout": 5,
        "socket_connect_timeout": 2,
        # An acknowledgement that Redis missed would hold one of a worker's few slots for good. A
        # killed worker's tasks are lost instead, as any may be when Redis is.
        "ack_emulation": False,
    }
    if REDIS_URL.startswith("rediss:"):
        # Celery alone would accept any certificate.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby:index"
SESSION_ENGINE = "accounts.sessions"
# A guest has nothing but this cookie to find their matches by.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
ACCOUNT_ADAPTER = "dominoes_site.moderation.former_names.FormerNamesAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USERNAME_VALIDATORS = "accounts.usernames.VALIDATORS"
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"[{SITE_NAME}] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_UNIQUE_EMAIL = False
# The sign-up form asks for confirmation itself, in the transaction that makes the account.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
}
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_tokens.ResetTokenGenerator"
# allauth's own limits can't say when to retry, so `accounts.urls` puts its pages under the site's.
ACCOUNT_RATE_LIMITS = MFA_RATE_LIMITS = False
RATE_LIMITS = read_limits("DOMINOES_LIMITS")
MFA_ADAPTER = "accounts.adapter.SecondFactorAdapter"
MFA_SUPPORTED_TYPES = ["webauthn", "totp", "recovery_codes"]
MFA_PASSKEY_LOGIN_ENABLED = True
# An address belongs to no one account here, so a stranger who gives yours locks you out of nothing.
MFA_ALLOW_UNVERIFIED_EMAIL = True
# The code before or after the current one will do, for a slow typist or a clock that is off.
MFA_TOTP_TOLERANCE = 1
MFA_FORMS = {
    "authenticate": "accounts.forms.SignInCodeForm",
    "reauthenticate": "accounts.forms.ConfirmCodeForm",
    "activate_totp": "accounts.forms.AddAppForm",
    "add_webauthn": "accounts.forms.AddPasskeyForm",
}

# Mail

EMAIL_TIMEOUT = 10
vars().update(env.email("EMAIL_URL"))
#: A printed reset link is an account for whoever reads the log. `serve` allows it on loopback.
MAY_PRINT_MAIL = bool(env.text("EMAIL_URL"))
DEFAULT_FROM_EMAIL = env.sender("DEFAULT_FROM_EMAIL", mail_url="EMAIL_URL")
_senders_name, _senders_address = parseaddr(DEFAULT_FROM_EMAIL)
if HAS_OWN_NAME and not _senders_name:
    DEFAULT_FROM_EMAIL = f'"{quote(SITE_NAME)}" <{_senders_address}>'

# Web Push

#: By default the services of Chrome, Firefox, Safari and Edge. A `*` stands for one label.
PUSH_ORIGINS = env.origins("DOMINOES_PUSH_ORIGINS") or [
    "https://fcm.googleapis.com",
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
]

# Browsers

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "dominoes_site.api.errors.as_json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": f"{SITE_NAME} API",
    "DESCRIPTION": "Games, leaderboards, players and tournaments. It is read-only, "
    + ("for members who are signed in." if MEMBERS_ONLY else "with no key.")
    + " A token, which is made in Settings, also reads its own account.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "POSTPROCESSING_HOOKS": ["dominoes_site.api.errors.describe"],
}
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD", "OPTIONS"]
CORS_ALLOW_HEADERS = ["accept", "authorization", "content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After"]

#: For files as they are written. Django's development servers take over all that is under it, so
#: the addresses that `static()` gives, which have a version in place of "source", lie beside it.
STATIC_URL = "/static/source/"
STATICFILES_DIRS = [ASSETS / "static"]
#: How long a browser keeps a file whose address changes with its content.
STATIC_MAX_AGE = 0 if DEBUG else 365 * 24 * 60 * 60
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "dominoes_site.web.assets.serving.VersionedStorage"},
}

LANGUAGE_CODE = "en"
#: Each under its own name. See `docs/developing/pages.md`.
LANGUAGES = [("en", "English"), ("es", "Español"), ("pt-br", "Português")]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}
        if DEBUG
        else {"()": "dominoes_site.config.logs.DiscreetFormatter"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "games": {"level": "INFO"},
        "lobby.tournaments": {"level": "INFO"},
        # It warns of every attempt to reconnect. Whoever wanted the connection says so once.
        "psycopg.pool": {"level": "ERROR"},
    },
}
