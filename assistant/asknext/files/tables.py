"""Delimited text as rows of cells."""

import csv
import io


def rows_of(text: str) -> list[list[str]]:
    return [row for row in csv.reader(io.StringIO(text, newline="")) if row]
