"""Every turn of a simulation, written as it is played."""

import csv
import json
from collections.abc import Iterator
from typing import TextIO

from asknext.arrays import NO_ANSWER, NO_RATING, UNKNOWN
from asknext.pool import Pool
from asknext.spec import UNKNOWN_ANSWER
from asknext_lab.experiment import Plan
from asknext_lab.host import Contender
from asknext_lab.transcript import Transcript

_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n")  # a spreadsheet runs a cell that starts with one of these

Row = dict[str, object]


class Log:
    """A `Venue`'s log, in CSV or in JSON Lines."""

    def __init__(self, file: TextIO, as_csv: bool) -> None:
        self.file, self.csv, self.empty = file, csv.writer(file) if as_csv else None, True

    def __call__(self, plan: Plan, run: int, contender: Contender, pool: Pool, told: Transcript) -> None:
        for turn in _turns(pool, told):
            row = {"scenario": plan.title, "run": run, "contender": str(contender), **turn}
            if self.csv is None:
                print(json.dumps(row, ensure_ascii=False), file=self.file)
                continue
            if self.empty:
                self.csv.writerow(row)
            self.csv.writerow(map(_as_text, row.values()))
            self.empty = False


def _turns(pool: Pool, told: Transcript) -> Iterator[Row]:
    causes = [*(pool.causes.ids if pool.causes else ()), None]  # -1 is none of them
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
            "confidence": round(float(told.confidence[turn + 1, row]), 6) if pool.causes else None,
        }


def _answer(answers: tuple[str, ...], answer: int) -> str | None:
    if answer == UNKNOWN:
        return UNKNOWN_ANSWER
    return answers[answer] if answers and answer != NO_ANSWER else None


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA) else value
