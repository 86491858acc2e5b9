import io

import openpyxl
import pytest

from asknext.errors import InvalidError
from asknext.files import Options, read_pool


@pytest.fixture
def read():
    """Read a pool from text or bytes."""

    def read(content, name="pool.csv", **options):
        return read_pool(content.encode() if isinstance(content, str) else content, name, Options(**options))

    return read


@pytest.fixture
def refusal(read):
    """The message with which a file is refused."""

    def refusal(content, name="pool.csv", kind=InvalidError, **options):
        with pytest.raises(kind) as caught:
            read(content, name, **options)
        return str(caught.value)

    return refusal


@pytest.fixture(scope="session")
def workbook():
    """The bytes of an xlsx file with these sheets, each a list of rows or a dict of cells."""

    def workbook(hidden=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, content in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hidden else "visible"
            if isinstance(content, dict):
                for cell, value in content.items():
                    sheet[cell] = value
            else:
                for row in content:
                    sheet.append(row)
        book.save(file := io.BytesIO())
        return file.getvalue()

    return workbook
