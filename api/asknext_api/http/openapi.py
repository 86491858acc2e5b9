"""The OpenAPI description, made from the routes and the types that validate them."""

import functools
import inspect
from importlib.metadata import version
from typing import Any, get_args

import msgspec

from asknext.pools.spec import Id, PoolSpec
from asknext_api.http import problems, uploads
from asknext_api.http.access import Access
from asknext_api.http.routing import ROUTES, Route
from asknext_api.schemas import Problem, Upload

Json = dict[str, Any]

_JSON = "application/json"
_REFERENCE = "#/components/schemas/{name}"
_IDS = {"id": "ticket-1042", "user": "ana", "pool": "printer", "question": "light", "file": "swagger-ui.css"}
_DESCRIPTION = """Start a session, ask what it suggests, and record each turn. Every reply ranks the rest.

To try the examples, PUT the pool `printer`, POST a session, then PUT a turn."""
_ERRORS = {
    "4XX": "The request has to change: `detail` says how, and `field` where. Nothing was written.",
    "503": "The store is down, stalled or full. Send the same request again after `Retry-After` seconds.",
}


@functools.cache
def document() -> Json:
    kinds = [Problem, *(kind for route in ROUTES for kind in (_body(route), route.reply) if _is_json(kind))]
    schemas, components = msgspec.json.schema_components(kinds, ref_template=_REFERENCE)
    schema_of = dict(zip(kinds, schemas, strict=True))
    paths: dict[str, Json] = {}
    for route in ROUTES:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schema_of)
    return {
        "openapi": "3.1.0",
        "info": {"title": "asknext", "version": version("asknext"), "description": _DESCRIPTION},
        "tags": [{"name": name} for name in ("sessions", "pools", "users", "operations")],
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route, schema_of: dict[Any, Json]) -> Json:
    summary, _, description = (inspect.getdoc(route.handler) or "").partition("\n\n")
    group = route.handler.__module__.rpartition(".")[2]
    own = group == "pools" and "user" in route.ids and "own" not in route.handler.__name__
    problem = {problems.MEDIA_TYPE: {"schema": schema_of[Problem]}}
    operation = {
        "operationId": route.handler.__name__ + ("_of_user" if own else ""),
        "tags": [group],
        "summary": summary.rstrip("."),
        "description": description + ("\n\nFor the admin only." if route.access is Access.ADMIN else ""),
        "security": [] if route.access is Access.ANYONE else [{"token": []}, {}],
        "parameters": _parameters(route),
        "responses": {
            str(route.status): {"description": "Done.", "content": _reply(route, schema_of)},
            **{status: {"description": text, "content": problem} for status, text in _ERRORS.items()},
        },
    }
    if body := _body(route):
        content: Json = {_JSON: {"schema": schema_of[body], "example": route.example}}
        if body is PoolSpec:
            content |= {
                media: {"schema": {"type": "string", "format": "binary"}} for media in uploads.SUFFIXES
            }
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _parameters(route: Route) -> list[Json]:
    segment = msgspec.json.schema(Id) | {"pattern": "^[^/]+$"}
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": segment, "example": _IDS[name]}
        for name in route.ids
    ]
    if route.query:
        fields = msgspec.json.schema(route.query)["$defs"][route.query.__name__]["properties"]
        parameters += [
            {"name": name, "in": "query", "description": schema.pop("description"), "schema": schema}
            for name, schema in fields.items()
        ]
    return parameters


def _reply(route: Route, schema_of: dict[Any, Json]) -> Json:
    if _is_json(route.reply):
        return {_JSON: {"schema": schema_of[route.reply]}}
    return {get_args(route.reply)[1]: {}} if route.reply else {}


def _body(route: Route) -> Any:
    return PoolSpec if route.query is Upload else route.body


def _is_json(kind: Any) -> bool:
    """Any other reply is declared as a Response, annotated with its media type."""
    return kind is not None and not hasattr(kind, "__metadata__")
