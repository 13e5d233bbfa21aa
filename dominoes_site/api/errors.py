"""The one shape of every error: `{"error": {"code", "message", "fields"}}`."""

import logging
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, NotFound, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

logger = logging.getLogger(__name__)

STATUSES = {
    "400": "A parameter is not valid. `fields` says which, and why.",
    "401": "The token is mistyped or has ended, or one is needed and none was sent.",
    "404": "There is no such game, player or page.",
    "429": "Too many requests from this address, or with this account's tokens.",
}
RETRY_AFTER = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
SCHEMA = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message", "fields"],
            "properties": {
                "code": {"type": "string", "example": "not_found"},
                "message": {"type": "string"},
                "fields": {
                    "type": "object",
                    "example": {},
                    "additionalProperties": {"type": "array", "items": {"type": "string"}},
                },
            },
        }
    },
}


def as_json(exception: Exception, context: dict[str, Any]) -> Response:
    error = _as_api_exception(exception)
    # DRF's own handler sets the status, and headers such as Retry-After.
    response = exception_handler(error, context)
    assert response is not None
    fields = error.detail if isinstance(error.detail, dict) else {}
    faults = (f"{name}: {fault}" for name, found in fields.items() for fault in found)
    message = " ".join(faults) or str(error.detail)
    response.data = {"error": {"code": error.default_code, "message": message, "fields": fields}}
    return response


def describe(result: dict[str, Any], **_arguments: Any) -> dict[str, Any]:
    """Adds the errors to every operation of the OpenAPI schema."""
    result["components"]["schemas"]["Error"] = SCHEMA
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for path in result["paths"].values():
        responses = path["get"]["responses"]
        for status, description in STATUSES.items():
            responses[status] = {"description": description, "content": content}
        responses["429"]["headers"] = {"Retry-After": RETRY_AFTER}
        responses["200"]["description"] = "Success."
        if {"token": []} not in path["get"].get("security", []):
            responses["304"] = {"description": "Unchanged since the ETag in `If-None-Match`."}
    return result


def _as_api_exception(exception: Exception) -> APIException:
    if isinstance(exception, APIException):
        return exception
    if isinstance(exception, Http404):
        return NotFound(str(exception) or None)
    if isinstance(exception, SuspiciousOperation):
        return ValidationError({"query": [_("It could not be read.")]})
    logger.error("The API failed", exc_info=exception)
    return APIException()
