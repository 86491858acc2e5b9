"""Whatever a file holds, reading it gives a pool that can be stored, or a refusal that names the file.

For a long run: ASKNEXT_FUZZ=20000 pytest tests/files/test_fuzz.py
"""

import os

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from asknext.errors import InvalidError
from asknext.files import Options, read_pool
from asknext.pools.revisions import revise
from asknext.pools.spec import PoolSpec

EXAMPLES = int(os.environ.get("ASKNEXT_FUZZ", "60"))
fuzz = settings(
    max_examples=EXAMPLES,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

SAMPLES = {
    "pool.yaml": "questions:\n  - &a {id: a, text: A?, p_yes: 0.2}\n  - text: B?\n    requires: {a: yes}\n"
    "cases:\n  - {hypothesis: h, answers: {a: no}}\n",
    "pool.json": '{"questions": [{"id": "a", "text": "A?", "cost": 2}], "hypotheses": [{"id": "h"}]}',
    "list.md": "# Title\n\n## Topic\n- A?\n1. What is B?\n",
    "list.txt": "Topic:\nA?\nB?\n",
    "questions.csv": "id,text,p_yes,cost,answers,requires,P(yes|h)\n"
    'a,A?,0.2,1,,,0.5\nb,"B, C?",,2,x|y,a=yes,\n',
    "cases.csv": "label;a;b;c\nh;yes;;red\ng;no;1;blue\nh;;1;red\n",
}
TOKENS = [
    *"\n\r\t ,;|\"'#:-?*&![]{}%/\\=.\0\ufeff\u2028é数²٣",
    *[
        "yes",
        "no",
        "unknown",
        "NA",
        "null",
        "label",
        "text",
        "open",
        "1e999",
        "nan",
        "<<: ",
        "*a",
        "---\n",
        "```",
    ],
    *["sep=", "Total", "\\ud800", '"\\ud800"', "\\U00110000", "x" * 130, "%YAML 9.9\n", "!!binary "],
]
pieces = st.lists(st.sampled_from(TOKENS) | st.text(max_size=2), max_size=3).map("".join)
edits = st.lists(st.tuples(st.integers(0, 150), st.integers(0, 6), pieces), max_size=4)
options = st.builds(Options, blank=st.sampled_from([None, "no", "unknown", "answer"]))


def read_or_refuse(data, name, options):
    try:
        spec, _ = read_pool(data, name, options)
    except InvalidError as error:
        refusal = str(error)
    else:
        assert msgspec.json.decode(msgspec.json.encode(spec), type=PoolSpec) == spec
        assert revise(spec).spec.questions
        return
    assert refusal.startswith(name)


@pytest.mark.parametrize("name", SAMPLES)
@fuzz
@given(edits, options)
def test_edited_files(name, edits, options):
    text = SAMPLES[name]
    for at, length, piece in edits:
        at %= len(text) + 1
        text = text[:at] + piece + text[at + length :]
    read_or_refuse(text.encode(), name, options)


@fuzz
@given(st.lists(st.lists(pieces, min_size=3, max_size=3), max_size=6), options)
def test_any_cells_in_a_case_table(rows, options):
    lines = (",".join('"{}"'.format(cell.replace('"', '""')) for cell in row) for row in rows)
    read_or_refuse("\n".join(["label,Which?,b", *lines]).encode(), "cases.csv", options)


@fuzz
@given(st.binary(max_size=60), st.sampled_from([*SAMPLES, "cases.csv.gz"]))
def test_any_bytes(data, name):
    read_or_refuse(data, name, Options())


@settings(fuzz, max_examples=EXAMPLES // 20)
@given(st.integers(0, 5_000), st.binary(min_size=1, max_size=4))
def test_damaged_workbooks(workbook, at, junk):
    data = workbook(Pool=[["Question", "Cost"], ["Is it?", 2]])
    read_or_refuse(data[:at] + junk + data[at + len(junk) :], "pool.xlsx", Options())
