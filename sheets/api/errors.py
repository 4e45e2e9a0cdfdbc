"""The one shape of an error."""

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from pydantic import BaseModel
from rest_framework.exceptions import APIException

from rules.errors import Refused

_NOT_FOUND = "There is nothing here, or you may not see it."


class Error(BaseModel, use_attribute_docstrings=True, defer_build=True):
    error: str
    """What is wrong, in words for the user."""
    field: str
    """The field at fault, such as `items.2.entry`. Empty if there is no one field."""


def _error(status: int, message: str, field: str = "") -> JsonResponse:
    return JsonResponse({"error": message, "field": field}, status=status)


def no_such_path(request: HttpRequest) -> JsonResponse:
    """A missing slash gets no redirect, which would turn a POST into a GET."""
    return _error(404, _NOT_FOUND if request.path.endswith("/") else "There is nothing here. Add a slash at the end.")


def answer_error(error: Exception, context: object) -> JsonResponse | None:
    match error:
        case Refused():
            return _error(error.status, error.message, error.field)
        case Http404():
            return _error(404, _NOT_FOUND)
        case PermissionDenied():
            return _error(403, str(error) or "You may not do that.")
        case SuspiciousOperation():
            return _error(400, "This request is too large, or has too many parts.")
        case APIException():
            response = _error(error.status_code, str(error.detail))
            for header, attribute in (("WWW-Authenticate", "auth_header"), ("Retry-After", "wait")):
                if value := getattr(error, attribute, None):
                    response[header] = value
            return response
    return None
