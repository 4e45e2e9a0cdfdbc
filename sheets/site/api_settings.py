"""The settings of the REST API."""

CORS_URLS_REGEX = r"^/api/"
