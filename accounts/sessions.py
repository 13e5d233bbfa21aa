"""Sessions, as browsers with several tabs need them."""

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # A damaged cookie can hold a NUL, which PostgreSQL refuses even to look for.
        super().__init__(session_key if session_key and session_key.isalnum() else None)


class SessionMiddleware(middleware.SessionMiddleware):
    """Merely reading a page never deletes a cookie, nor sends an old one back.

    Signing in replaces both cookies. Another tab's request may still be on its way with the old
    ones, and its reply would undo that.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if request.method in ("GET", "HEAD"):
            for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME):
                cookie = response.cookies.get(name)
                if cookie is not None and cookie.value in ("", request.COOKIES.get(name)):
                    del response.cookies[name]
        return response
