"""The settings for accounts, sessions and rate limits."""

from dominoes_site.limits import read_limits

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
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USERNAME_VALIDATORS = "accounts.usernames.VALIDATORS"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Dominoes] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# allauth's own limits can't say when to retry, so `accounts.urls` puts its pages under the site's.
ACCOUNT_RATE_LIMITS = False
RATE_LIMITS = read_limits("DOMINOES_LIMITS")
