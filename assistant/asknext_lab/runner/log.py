"""Every turn of a simulation, written as it is played."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from asknext.arrays import NO_RATING
from asknext.pools.answers import NO_ANSWER, UNKNOWN
from asknext.pools.spec import UNKNOWN_ANSWER
from asknext.state.pool import Pool
from asknext_lab.backends.host import Contender
from asknext_lab.results.transcript import Transcript
from asknext_lab.runner.experiment import Plan

_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n")  # a spreadsheet runs a cell that starts with one of these

Row = dict[str, object]


class Log:
    """A `Venue`'s log: CSV if the name ends in .csv, else JSON Lines. The first wave replaces the file."""

    def __init__(self, path: Path) -> None:
        self.path, self.begun = path, False

    def __call__(self, plan: Plan, run: int, contender: Contender, pool: Pool, told: Transcript) -> None:
        where = {"scenario": plan.title, "run": run, "contender": str(contender)}
        with self.path.open("a" if self.begun else "w", encoding="utf-8", newline="") as file:
            rows = (where | turn for turn in _turns(pool, told))
            if self.path.suffix == ".csv":
                _write_csv(file, rows)
            else:
                file.writelines(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)
        self.begun = True


def _write_csv(file: TextIO, rows: Iterator[Row]) -> None:
    table, headed = csv.writer(file), file.tell() > 0
    for row in rows:
        if not headed:
            table.writerow(row)
        table.writerow(map(_as_text, row.values()))
        headed = True


def _turns(pool: Pool, told: Transcript) -> Iterator[Row]:
    causes = [*(pool.hypotheses.ids), None]  # -1 is none of them
    for row, turn in zip(*told.asked.T.nonzero(), strict=True):
        at, rating, surprise = told.questions[turn, row], told.ratings[turn, row], told.surprise[turn, row]
        yield {
            "session": int(told.who.sessions[row]),
            "person": int(told.who.people[row]),
            "turn": int(turn) + 1,
            "question": pool.ids[at],
            "text": pool.questions[at].text,
            "answer": _answer(pool.answers[at], told.answers[turn, row]),
            "useful": bool(told.useful[turn, row]),
            "rating": None if rating == NO_RATING else bool(rating),
            "surprise": round(float(surprise), 6),
            "insight": round(float(surprise * told.useful[turn, row]), 6),
            "utility": round(float(told.utility[turn, row]), 6),
            "cause": causes[told.causes[row]],
            "leader": causes[told.leader[turn + 1, row]],
            "confidence": round(float(told.confidence[turn + 1, row]), 6) if pool.hypotheses else None,
        }


def _answer(answers: tuple[str, ...], answer: int) -> str | None:
    if answer == UNKNOWN:
        return UNKNOWN_ANSWER
    return answers[answer] if answers and answer != NO_ANSWER else None


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA) else value
