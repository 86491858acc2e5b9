"""Files that are small, and would be huge once read."""

import gzip
import subprocess
import sys

import pytest

from asknext import limits
from asknext.errors import TooLargeError
from asknext.files import workbooks

# Reads each file named, in a process that the system stops at 1 GB or 30 seconds of CPU.
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from asknext.errors import InvalidError
from asknext.files import load_pool
for path in sys.argv[1:]:
    try:
        print(load_pool(path).notes)
    except InvalidError as error:
        print(error)
"""


def bombs(workbook):
    """By name: a file, and what its refusal says."""
    aliases = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
    small = workbook(Pool=[["Question"], ["Is it?"]])
    size_at = small.rindex(b"PK\x01\x02") + 24  # of a part, as the zip's directory declares it
    return {
        "aliases.yaml": (aliases.encode(), "too many values"),
        "long-alias.yaml": (
            b"title: &a " + b"x" * 10**5 + b"\nhide: [" + b"*a," * 10**4 + b"]",
            "too many values",
        ),
        "deep.yaml": (b"[" * 10**6, "nest"),
        "deep-block.yaml": (b"- " * 10**6, "nest"),
        "deep.json": (b'{"questions":' + b"[" * 10**6, "Expected `object`"),
        "objects.json": (b'{"questions":[' + b"{}," * 2 * 10**6, "objects"),
        "bomb.csv.gz": (gzip.compress(bytes(2**20)) * 4096, "more than the limit of 32 MB"),
        "lines.txt": (b"a\n" * 10**6, "lines"),
        "lines.csv": (b"\n" * 2**21, "rows"),
        "wide.csv": (b"a," * 10**5, "columns"),
        "ragged.csv": (b",".join(b"%d" % n for n in range(20_000)) + b"\na" * 20_000, "cells"),
        "digits.csv": (b"text,cost\nA?," + b"1" * 10**5 + b"x", "not a number"),
        "far-cell.xlsx": (workbook(Pool={"A1": "Question", "XFD1048576": "x"}), "too large once unpacked"),
        "zip.xlsx": (small[:size_at] + b"\0\0\0\x7f" + small[size_at + 4 :], "too large once unpacked"),
    }


def test_bombs_are_refused_under_a_cap_on_memory_and_time(tmp_path, workbook):
    files = bombs(workbook)
    for name, (data, _) in files.items():
        (tmp_path / name).write_bytes(data)
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *files], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    for (name, (_, cause)), line in zip(files.items(), done.stdout.splitlines(), strict=True):
        assert line.startswith(name)
        assert cause in line


def test_a_sheet_is_held_to_the_size_of_a_file(refusal, workbook, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10**5)
    assert "too large" in refusal(workbook(Pool=[["x" * 30_000]] * 5), "a.xlsx", TooLargeError)


def test_a_workbook_that_takes_too_long_is_given_up(refusal, workbook, monkeypatch):
    monkeypatch.setattr(workbooks, "_SECONDS", 0.001)
    assert "too large" in refusal(workbook(Pool=[["Is it?"]]), "a.xlsx", TooLargeError)


@pytest.mark.parametrize(
    ("limit", "text"), [("QUESTIONS", "A?\nB?\nC?"), ("CASES", "label,a\nx,y\nx,y\nx,n")]
)
def test_too_many_rows_are_refused_with_the_limit(refusal, monkeypatch, limit, text):
    monkeypatch.setattr(limits, limit, 2)
    assert (
        refusal(text, kind=TooLargeError) == f"pool.csv: the table has 3 {limit.lower()}, and the limit is 2."
    )
