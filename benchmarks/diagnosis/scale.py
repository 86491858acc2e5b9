"""What a large table of cases costs to load, and to ask from."""

import time
from pathlib import Path

from msgspec.structs import replace

import asknext
from asknext.files import Options, load_pool

_SESSIONS, _TURNS = 20, 10


def by_number_of_cases(data: Path) -> None:
    """symcat90 through the library, in CPU time: reading the file, compiling the pool, and a whole turn."""
    began = time.process_time()
    spec = load_pool(data / "symcat90_train.csv.gz", Options("label")).spec
    print(f"read {len(spec.cases):,} cases × {len(spec.questions)}: {time.process_time() - began:.2f} s")
    for cases in (spec.cases[::100], spec.cases[::20], spec.cases[::4], spec.cases, 4 * spec.cases):
        began = time.process_time()
        assistant = asknext.Assistant(replace(spec, cases=cases))
        compiled = time.process_time() - began
        print(f"{len(cases):7,} cases: compiled in {compiled:.2f} s, a turn {1000 * _turn(assistant):.2f} ms")


def _turn(assistant: asknext.Assistant) -> float:
    began = time.process_time()
    for number in range(_SESSIONS):
        session = assistant.start(f"user {number}")
        for turn in range(_TURNS):
            session.answer(session.suggestions()[0], (number + turn) % 4 == 0, useful=True)
    return (time.process_time() - began) / (_SESSIONS * _TURNS)
