"""The settings of the REST API."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "sheets.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_SCHEMA_CLASS": "sheets.api.openapi.EndpointSchema",
    "EXCEPTION_HANDLER": "sheets.api.errors.answer_error",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Statwright",
    "DESCRIPTION": "Make a token on your account page, and send it as `Authorization: Bearer TOKEN`.",
    "VERSION": "1",
    "TAGS": [{"name": name} for name in ("Account", "Characters", "Inventories", "History", "Campaigns", "Party")],
    "OAS_VERSION": "3.1.0",
    "POSTPROCESSING_HOOKS": ["sheets.api.openapi.add_components"],
    "SERVE_AUTHENTICATION": [],
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Deep links are drawn inside buttons, where a screen reader cannot reach them.
    "SWAGGER_UI_SETTINGS": {"deepLinking": False, "validatorUrl": None, "defaultModelsExpandDepth": 0},
}

# Other origins get the public schema, and whatever `sheets.api.authentication.carries_token` lets through.
CORS_URLS_REGEX = r"^/api/v1/schema/$"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = ["authorization", "content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["content-disposition", "etag", "retry-after"]
