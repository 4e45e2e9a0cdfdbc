"""A request with the header `Count-Queries` is answered with the header `Queries`."""

from collections.abc import Callable
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def count_on_request(view: View) -> View:
    def counted(request: HttpRequest) -> HttpResponse:
        if "HTTP_COUNT_QUERIES" not in request.META:
            return view(request)
        statements = []

        def note(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
            statements.append(sql)
            return execute(sql, *arguments)

        with connection.execute_wrapper(note):
            response = view(request)
        response["Queries"] = sum(not sql.startswith("BEGIN") for sql in statements)
        return response

    return counted
