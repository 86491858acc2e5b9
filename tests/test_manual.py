"""Every `sh` and `python` block of the README and the docs runs, page by page and in order."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import ASKNEXT, environment

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:sh|python)")], ids=lambda page: page.name
)
def test_the_examples_run(page, server, tmp_path):
    for name in ("examples", "docs/images"):
        (tmp_path / name).mkdir(parents=True)
    for example in ROOT.glob("examples/*.*"):
        (tmp_path / "examples" / example.name).write_bytes(example.read_bytes())
    variables = environment(ASKNEXT_URL=server.url, ASKNEXT_HOME=str(tmp_path / "home"))
    variables["PATH"] = f"{Path(ASKNEXT).parent}:{variables['PATH']}"
    for language, program in (("sh", ["bash", "-euo", "pipefail", "-c"]), ("python", [sys.executable, "-c"])):
        script = "\n".join(blocks(page, language)).replace("http://127.0.0.1:8000", server.url)
        script = script.replace("127.0.0.1:8000", server.url.removeprefix("http://"))
        run = subprocess.run(
            [*program, script],
            cwd=tmp_path,
            env=variables,
            input="",
            capture_output=True,
            text=True,
            timeout=240,
        )
        assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings], (
                target
            )
