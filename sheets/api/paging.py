"""Every list is paged and searched in the same way."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from django.db.models import Q, QuerySet
from pydantic import Field
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from rules.datatypes import Json
from sheets.api.router import Query, Shape

T = TypeVar("T")


class Paging(Query):
    limit: Annotated[int, Field(ge=1, le=1000)] = 200
    offset: Annotated[int, Field(ge=0, le=10**9)] = 0


class Page(Shape, Generic[T], use_attribute_docstrings=False):  # Looking for them takes 25 ms for each Page[T].
    count: int
    next: str | None
    previous: str | None
    results: list[T]


def containing(field: str, text: str) -> Q:
    """As `icontains`, which on SQLite would tell “ż” from “Ż”."""
    return Q((f"{field}__iregex", re.escape(text))) if text else Q()


def paged(
    request: Request, query: Paging, rows: Sequence[Any] | QuerySet[Any], show: Callable[[Any], object] = lambda r: r
) -> Json:
    """Only the rows of this page are loaded and shown."""
    count = rows.count() if isinstance(rows, QuerySet) else len(rows)
    end = query.offset + query.limit

    def link(offset: int) -> str:
        return replace_query_param(request.build_absolute_uri(), "offset", offset)

    return {
        "count": count,
        "next": link(end) if end < count else None,
        "previous": link(max(query.offset - query.limit, 0)) if query.offset else None,
        "results": [show(row) for row in rows[query.offset : end]],
    }
