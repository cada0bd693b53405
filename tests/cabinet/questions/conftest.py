import csv
import io

import openpyxl
import pytest

from cabinet.questions import importer


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes as a file whose name gives no hint of its format."""

    def read(content, **options):
        path = tmp_path / "upload"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return importer.read(path, **options)

    return read


@pytest.fixture
def table():
    """Saves rows as a workbook, or with a delimiter."""

    def table(rows, kind):
        if kind != "xlsx":
            csv.writer(text := io.StringIO(), delimiter=kind).writerows(rows)
            return text.getvalue()
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(data := io.BytesIO())
        return data.getvalue()

    return table
