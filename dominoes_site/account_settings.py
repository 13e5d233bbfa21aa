"""The settings for accounts, sessions and rate limits."""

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
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USERNAME_VALIDATORS = "accounts.usernames.VALIDATORS"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Dominoes] "
ACCOUNT_RATE_LIMITS = {
    "start_match": "20/m/key,90/m/ip",
    "review": "20/m/ip",
    "report": "10/h/user",
    "download_data": "5/h/user",
}
