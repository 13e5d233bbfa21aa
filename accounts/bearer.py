"""Requests that carry a token. They come from programs, which read JSON and not pages."""

from collections.abc import Mapping

from django.http import HttpRequest, JsonResponse


def secret_in(authorization: str) -> str | None:
    """None unless the header is a `Bearer` one. A proxy in front may well use `Basic` itself."""
    scheme, _, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def has_token(request: HttpRequest) -> bool:
    return secret_in(request.headers.get("Authorization", "")) is not None


def refusal(
    status: int, code: str, message: str, fields: Mapping[str, object] | None = None
) -> JsonResponse:
    """In the shape of the API's errors."""
    error = {"code": code, "message": message, "fields": fields or {}}
    return JsonResponse({"error": error}, status=status)
