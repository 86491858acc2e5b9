"""Recall on ClariQ: how many of a request's clarifying questions a fresh pool suggests for it as a goal."""

import csv
import os
from collections import defaultdict
from pathlib import Path

import click
import numpy as np

import asknext
from asknext.matching import MODEL_VARIABLE

DEPTHS = (5, 10, 30)


def rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines(keepends=True)))


def recalls(assistant: asknext.Assistant, request: str, relevant: set[str]) -> list[float]:
    ranked = [each.question for each in assistant.start(goal=request).suggestions(max(DEPTHS))]
    return [len(relevant.intersection(ranked[:depth])) / len(relevant) for depth in DEPTHS]


@click.command(help=__doc__)
@click.option("--data", required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--model", default="Xenova/all-MiniLM-L6-v2", show_default=True)
def main(data: Path, model: str) -> None:
    bank = [
        {"id": row["question_id"], "text": row["question"]} for row in rows(data / "clariq_questions.csv")
    ]
    assistant = asknext.Assistant({"questions": [question for question in bank if question["text"]]})
    relevant = defaultdict(set)
    for row in rows(data / "clariq_dev.csv"):
        relevant[row["initial_request"]].add(row["question_id"])
    for name in ("", model):
        os.environ[MODEL_VARIABLE] = name
        found = np.array([recalls(assistant, *topic) for topic in relevant.items()])
        margins = 1.96 * found.std(axis=0, ddof=1) / np.sqrt(len(found))
        figures = zip(DEPTHS, found.mean(axis=0), margins, strict=True)
        print(
            f"{name or 'BM25':28}",
            *(f"Recall@{depth} {mean:.3f} ± {margin:.3f}" for depth, mean, margin in figures),
        )


if __name__ == "__main__":
    main()
