from typing import Any

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["dominoes_site.api.throttling.AddressThrottle"],
    "EXCEPTION_HANDLER": "dominoes_site.api.errors.as_json",
}

SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Dominoes API",
    "DESCRIPTION": "Games, leaderboards, players and tournaments. It is read-only, with no key.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "POSTPROCESSING_HOOKS": ["dominoes_site.api.errors.describe"],
}
