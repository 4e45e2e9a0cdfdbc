"""The health check, and the answers for when the server cannot do as asked."""

import errno
import sys

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.defaults import permission_denied

from rules.errors import Refused
from rules.models import Pack
from sheets.site.logs import OUTAGES


@never_cache
@require_safe
@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    Pack.objects.exists()  # If this fails, `server_error` answers 503.
    return JsonResponse({"status": "ok"})


def server_error(request: HttpRequest) -> HttpResponse:
    """With 503, a sheet's page keeps the edit and sends it again."""
    error = sys.exception()
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _answer(request, 503, "The server's disk is full, so nothing can be saved.")
    if not isinstance(error, OUTAGES):
        return _answer(request, 500, "The server ran into a fault. Its log tells the host what happened.")
    if connection.vendor == "sqlite" and "disk" in str(error):
        return _answer(request, 503, "The server's disk is full or failing, so nothing can be saved.")
    return _answer(request, 503, "The server cannot use its database, so nothing can be saved.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        # Plain, since the stylesheets would be refused too.
        message = "Statwright does not answer to this name. Its host can set STATWRIGHT_PUBLIC_URL to this address."
        return HttpResponse(message, content_type="text/plain", status=400)
    if isinstance(exception, RequestDataTooBig):
        return _answer(request, 413, "This request is too large.")
    return _answer(request, 400, "This request is malformed, or has too many parts.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if "HX-Request" in request.headers and str(exception):
        return _answer(request, 403, str(exception))
    return permission_denied(request, exception)


class Refusals(MiddlewareMixin):
    """A refusal that no view has a better place for still reaches the user in its own words."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _answer(request, error.status, error.message) if isinstance(error, Refused) else None


def _answer(request: HttpRequest, status: int, message: str) -> HttpResponse:
    headers = {"Retry-After": "3"} if status == 503 else {}
    if "text/html" not in request.headers.get("Accept", ""):
        return JsonResponse({"error": message, "field": ""}, status=status, headers=headers)
    # Without the request, since finding its user would need the database.
    return HttpResponse(render_to_string("trouble.html", {"message": message}), status=status, headers=headers)
