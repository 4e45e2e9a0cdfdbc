"""Tells drf-spectacular about endpoints, from the same types that check their requests."""

import inspect
from functools import cache
from typing import Any, Union

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from pydantic import TypeAdapter

from rules.datatypes import Json
from sheets.api.answers import Upload
from sheets.api.errors import Error
from sheets.api.router import ENDPOINTS, Endpoint
from sheets.commands.base import Command
from sheets.commands.registry import COMMANDS

_ERRORS = {
    400: "Bad input. Nothing was changed.",
    401: "The token is missing or wrong.",
    403: "You, or this token, may not do that.",
    404: "There is no such thing, or you may not see it.",
    429: "Too many wrong tokens.",
    503: "The server cannot use its database or its disk. Try again.",
}
_BODY_ERRORS = {409: "Another change stands in the way.", 413: "The body is too large.", 415: "The body is not JSON."}


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "sheets.api.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> Json:
        return {"type": "http", "scheme": "bearer"}


def _body_of(endpoint: Endpoint) -> Any:
    if endpoint.takes is Command:
        return Union[*COMMANDS.values()]
    return endpoint.takes or endpoint.shapes.get("body")


@cache
def _described() -> tuple[dict[Any, Json], Json]:
    """Each type's schema, and their components. They are made together, so that no two get the same name."""
    types = dict.fromkeys([Error, *(t for each in ENDPOINTS for t in (_body_of(each), each.answer) if t is not None)])
    schemas, shared = TypeAdapter.json_schemas(
        [(type_, "validation", TypeAdapter(type_)) for type_ in types], ref_template="#/components/schemas/{model}"
    )
    return {type_: schema for (type_, _), schema in schemas.items()}, shared["$defs"]


def add_components(result: Json, **_: object) -> Json:
    result["components"]["schemas"] = _described()[1]
    return result


@cache
def _document() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class CachedGenerator(SchemaGenerator):
    """The schema is slow to make, and anyone can ask for it."""

    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        return _document()


class EndpointSchema(AutoSchema):
    @property
    def endpoint(self) -> Endpoint:
        endpoint: Endpoint = self.view.endpoints[self.method.lower()]  # type: ignore[attr-defined]
        return endpoint

    def get_operation_id(self) -> str:
        return f"{self.endpoint.tag.lower().replace(' ', '_')}_{self.endpoint.function.__name__}"

    def get_tags(self) -> list[str]:
        return [self.endpoint.tag]

    def get_summary(self) -> str:
        return (inspect.getdoc(self.endpoint.function) or "").partition("\n")[0]

    def get_description(self) -> str:  # type: ignore[override]
        return (inspect.getdoc(self.endpoint.function) or "").partition("\n")[2].strip()

    def get_override_parameters(self) -> list[Any]:
        query = TypeAdapter(self.endpoint.shapes.get("query", dict)).json_schema()
        parameters = []
        for name, schema in query.get("properties", {}).items():
            # A parameter can be left out, but cannot be null.
            plain = schema["anyOf"][0] if schema.get("anyOf", [{}])[-1] == {"type": "null"} else schema
            required = name in query.get("required", ())
            parameters.append(OpenApiParameter(name, plain, required=required, description=schema.get("description")))
        return parameters

    def get_request_serializer(self) -> Any:
        body = _body_of(self.endpoint)
        return body and {"multipart/form-data" if body is Upload else "application/json": _described()[0][body]}

    def get_response_serializers(self) -> Any:
        endpoint, schemas = self.endpoint, _described()[0]
        errors = _ERRORS if self.method == "GET" else _ERRORS | _BODY_ERRORS
        answers: dict[Any, Any] = {status: OpenApiResponse(schemas[Error], text) for status, text in errors.items()}
        if endpoint.etag:
            answers[304] = OpenApiResponse(None, "It still has the ETag that was sent as If-None-Match.")
        if endpoint.media_type != "application/json":
            return {(200, endpoint.media_type): OpenApiResponse(OpenApiTypes.BINARY, "The file."), **answers}
        if endpoint.answer is None:
            return {204: OpenApiResponse(None, "Done."), **answers}
        return {endpoint.status: OpenApiResponse(schemas[endpoint.answer], "Done."), **answers}
