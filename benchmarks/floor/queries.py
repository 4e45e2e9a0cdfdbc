"""A request with the header `Count-Queries` is answered with the header `Queries`."""

from collections.abc import Callable

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.test.utils import CaptureQueriesContext

View = Callable[[HttpRequest], HttpResponse]


def count_on_request(view: View) -> View:
    def counted(request: HttpRequest) -> HttpResponse:
        if "HTTP_COUNT_QUERIES" not in request.META:
            return view(request)
        with CaptureQueriesContext(connection) as queries:
            response = view(request)
        response["Queries"] = sum(query["sql"] not in ("BEGIN", "COMMIT") for query in queries)
        return response

    return counted
