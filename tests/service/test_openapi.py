"""The API's description is true, and its page needs no network."""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.api import PRINTER, Api

SCHEMATHESIS = Path(sys.executable).with_name("schemathesis")
OPTIONS = """
--checks not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance
--phases fuzzing --max-examples 8 --seed 0 --no-shrink
--suppress-health-check all --no-color --generation-database none
"""
# Random ids would only ever meet 404s. The calls that could delete these come in a run of their own.
KNOWN_IDS = """
[parameters]
"path.id" = "known"
"path.user" = "ana"
"path.pool" = "printer"
"path.question" = "light"
"""
DESTRUCTIVE = "erase_user|delete_(session|pool|own_pool|question)|put_pool"


def test_the_examples_work_in_the_order_that_the_page_suggests(one):
    paths = one.get("/openapi.json")["paths"]
    writes = [
        (path, method) for method in ("put", "post", "patch") for path in paths if method in paths[path]
    ]
    for path, method in sorted(
        writes, key=lambda each: (each[0] != "/v1/pools/{pool}", each[0] != "/v1/sessions")
    ):
        operation = paths[path][method]
        ids = {each["name"]: each["example"] for each in operation["parameters"] if each["in"] == "path"}
        body = (
            operation["requestBody"]["content"]["application/json"]["example"]
            if "requestBody" in operation
            else None
        )
        one.call(method.upper(), path.format(**ids), body)
    assert one.get("/v1/sessions/ticket-1042")["turns"][0]["useful"] is False


def test_the_page_loads_only_what_the_service_serves(one):
    parts = re.findall(r'(?:src=|href=|url: )"(.*?)"', one.send("GET", "/docs").text)
    assert len(parts) == 4
    assert {one.send("GET", f"/{part}").status_code for part in parts} == {200}
    one.get("/docs/missing.js", status=404)


def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_schema(server, tmp_path):
    def fuzz(*selection):
        command = [SCHEMATHESIS, "run", f"{server.url}/openapi.json", *selection, *OPTIONS.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    fuzz("--include-operation-id-regex", DESTRUCTIVE)
    with Api(server.store) as api:
        api.put("/v1/pools/printer", PRINTER)
        api.turn(api.start(pool="printer", id="known"), "noise")
    (tmp_path / "schemathesis.toml").write_text(KNOWN_IDS)
    earlier = len(server.log.read_text())
    fuzz("--exclude-operation-id-regex", DESTRUCTIVE)
    assert (
        '"PUT","route":"/v1/sessions/{id}/turns/{question}","status":200' in server.log.read_text()[earlier:]
    )
