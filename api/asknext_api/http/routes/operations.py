"""Probes, metrics and the API's own description."""

from importlib import resources
from typing import Annotated, Any

from flask import Response, send_from_directory

from asknext_api.http.access import Access
from asknext_api.http.routing import Call, route
from asknext_api.schemas import Health

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>asknext API</title>
<link rel="icon" href="docs/favicon-32x32.png">
<link rel="stylesheet" href="docs/swagger-ui.css">
<div id="api"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script>
  SwaggerUIBundle({url: "openapi.json", dom_id: "#api", validatorUrl: null, tryItOutEnabled: true})
</script>
</html>
"""


@route("GET", "/healthz", Access.ANYONE)
def health(call: Call) -> Health:
    """See that the service runs."""
    return Health("ok")


@route("GET", "/readyz", Access.ANYONE)
def readiness(call: Call) -> Health:
    """See that the store answers too."""
    call.db.ping()
    return Health("ok")


@route("GET", "/metrics", Access.ADMIN)
def metrics(call: Call) -> Annotated[Response, "text/plain"]:
    """Read Prometheus metrics, summed over the workers."""
    from asknext_api.http.monitoring import exposition

    return Response(exposition(), content_type="text/plain; version=0.0.4; charset=utf-8")


@route("GET", "/openapi.json", Access.ANYONE)
def openapi(call: Call) -> dict[str, Any]:
    """Read this description."""
    from asknext_api.http.openapi import document

    return document()


@route("GET", "/docs", Access.ANYONE)
def docs(call: Call) -> Annotated[Response, "text/html"]:
    """Try the calls in a browser. The page needs no network."""
    return Response(
        _PAGE, mimetype="text/html", headers={"Content-Security-Policy": "frame-ancestors 'none'"}
    )


@route("GET", "/docs/{file}", Access.ANYONE)
def docs_file(call: Call, file: str) -> Annotated[Response, "*/*"]:
    """Fetch a part of that page."""
    return send_from_directory(str(resources.files("flask_swagger_ui") / "dist"), file)
