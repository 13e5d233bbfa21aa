"""Sessions, as browsers with several tabs need them."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

RENEWED_EVERY = timedelta(days=7)
_SAVED_AT = "saved_at"


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # A damaged cookie can hold a NUL, which PostgreSQL refuses even to look for.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def save(self, must_create: bool = False) -> None:
        if not must_create:
            self[_SAVED_AT] = int(timezone.now().timestamp())
        super().save(must_create)

    @property
    def needs_renewing(self) -> bool:
        """A session lasts for a year from its last use, give or take a week."""
        if not (self.accessed and self.keys()):
            return False
        saved_at: int = self.get(_SAVED_AT, 0)
        return saved_at < (timezone.now() - RENEWED_EVERY).timestamp()


class SessionMiddleware(middleware.SessionMiddleware):
    """Merely reading a page never deletes a cookie, nor sends an old one back but to renew it.

    Signing in replaces both cookies. Another tab's request may still be on its way with the old
    ones, and its reply would undo that.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        assert isinstance(session, SessionStore)
        unsent = [settings.CSRF_COOKIE_NAME]
        if response.status_code < 500 and session.needs_renewing:
            session.modified = True
        else:
            unsent.append(settings.SESSION_COOKIE_NAME)
        response = super().process_response(request, response)
        if request.method in ("GET", "HEAD"):
            for name in unsent:
                cookie = response.cookies.get(name)
                if cookie is not None and cookie.value in ("", request.COOKIES.get(name)):
                    del response.cookies[name]
        return response
