"""Makes REST endpoints of plain functions, whose annotations both check a request and document it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

from django.http import Http404, HttpResponse, HttpResponseBase, QueryDict
from django.urls import URLPattern, path
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from pydantic_core import to_json
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser, FormParser, MultiPartParser
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from rules import limits
from rules.documents import read_file
from rules.errors import from_validation
from sheets.api.authentication import require_writing

F = TypeVar("F", bound=Callable[..., Any])
LARGEST_ID = 2**63 - 1


class Shape(BaseModel):
    """The fields of a body, a query or an answer."""

    model_config = ConfigDict(extra="forbid", defer_build=True, use_attribute_docstrings=True)


class Query(Shape, extra="ignore"):
    """Callers add parameters of their own, to get past caches."""


@dataclass
class Endpoint:
    function: Callable[..., Any]
    """Takes the request and the path's parts. Its `body` and `query`, if it has them, come checked."""
    tag: str
    writes: bool
    answer: Any
    status: int
    takes: Any
    """Documents a body that the function reads for itself, from `request.data`."""
    media_type: str
    etag: bool

    @cached_property
    def shapes(self) -> dict[str, Any]:
        hints = get_type_hints(self.function, include_extras=True)
        return {name: hints[name] for name in ("body", "query") if name in hints}

    @cached_property
    def _adapters(self) -> dict[str, TypeAdapter[Any]]:
        return {name: TypeAdapter(shape) for name, shape in self.shapes.items()}

    def __call__(self, request: Request, **arguments: Any) -> HttpResponseBase:
        if self.writes:
            require_writing(request)
        if any(isinstance(part, int) and part > LARGEST_ID for part in arguments.values()):
            raise Http404
        for name, adapter in self._adapters.items():
            given = request.data if name == "body" else request.query_params
            try:
                arguments[name] = adapter.validate_python(given.dict() if isinstance(given, QueryDict) else given)
            except ValidationError as error:
                raise from_validation(error) from error
        answer = self.function(request, **arguments)
        if isinstance(answer, HttpResponseBase):
            return answer
        return HttpResponse(status=204) if answer is None else json_response(answer, self.status)


def json_response(answer: object, status: int = 200) -> HttpResponse:
    return HttpResponse(to_json(answer), content_type="application/json", status=status)


class _JsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        return read_file(stream.read(limits.FILE_BYTES + 1))


class _OneAnswerType(DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class EndpointView(APIView):
    parser_classes = [_JsonParser, MultiPartParser, FormParser]
    renderer_classes = [JSONRenderer]
    content_negotiation_class = _OneAnswerType
    metadata_class = None
    endpoints: dict[str, Endpoint]


ENDPOINTS: list[Endpoint] = []


@dataclass
class _Method:
    """Decorates the functions that answer one HTTP method."""

    router: "Router"
    name: str

    def __call__(
        self,
        route: str,
        answer: Any = None,
        *,
        status: int = 200,
        takes: Any = None,
        media_type: str = "application/json",
        writes: bool | None = None,
        etag: bool = False,
    ) -> Callable[[F], F]:
        """`answer` is the type that documents the JSON answer. A function that returns None answers 204."""

        def decorate(function: F) -> F:
            changes = self.name != "get" if writes is None else writes
            endpoint = Endpoint(function, self.router.tag, changes, answer, status, takes, media_type, etag)
            self.router.routes.setdefault(route, {})[self.name] = endpoint
            ENDPOINTS.append(endpoint)
            return function

        return decorate


class Router:
    """The endpoints of one topic. All the methods of a path belong to one router."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.routes: dict[str, dict[str, Endpoint]] = {}
        self.get = _Method(self, "get")
        self.post = _Method(self, "post")
        self.put = _Method(self, "put")
        self.patch = _Method(self, "patch")
        self.delete = _Method(self, "delete")

    @property
    def urls(self) -> list[URLPattern]:
        views = {
            route: type("View", (EndpointView,), {**endpoints, "endpoints": endpoints})
            for route, endpoints in self.routes.items()
        }
        return [path(f"api/v1/{route}", view.as_view()) for route, view in views.items()]  # type: ignore[attr-defined]
