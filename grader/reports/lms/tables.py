"""Rosters and worksheets, however a spreadsheet has saved them."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError
from grader.text import to_text

LIMIT_MB = 50
_HEADER_WITHIN = 30  # rows of titles and notes that may come first
_END = "end of the table"


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]  # all blank where the file has none
    rows: list[Row]  # as wide as the header

    def column(self, *titles: str) -> int | None:
        """The position of the first of `titles` that is there."""
        return next(iter(self.columns(titles)), None)

    def columns(self, titles: Iterable[str]) -> list[int]:
        own = [fold(title) for title in self.header]
        return [own.index(title) for title in map(fold, titles) if title in own]

    def number(self, row: Row, column: int) -> float:
        """A positive number, with a decimal point or comma. 1,000 could be either: refused."""
        text = row.cells[column]
        if re.fullmatch(r"\d+([.,](?!\d{3}$)\d+)?([eE]\+?\d\d?)?", text) and (
            number := float(text.replace(",", "."))
        ):
            return number
        raise self.error(row, f"{self.header[column]} is {text!r}; write it like 100 or 100.00")

    def error(self, row: Row, message: str) -> InputError:
        return InputError(f"{self.path}, line {row.line}: {message}.")


def fold(text: str) -> str:
    """Equal for texts that differ only in case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def read_table(path: Path, titles: Collection[str]) -> Table:
    """A CSV or xlsx file. Its header is the early row that has most of `titles`."""
    if not path.is_file():
        raise InputError(f"there is no file {path}.")
    _check_size(path, path.stat().st_size)
    content, known = path.read_bytes(), set(map(fold, titles))
    if content.startswith(b"PK\x03\x04"):
        rows = _workbook_rows(path, content)
    else:
        rows = _csv_rows(path, to_text(content), known)
    if not rows:
        raise InputError(f"{path} is empty.")
    head = max(rows[:_HEADER_WITHIN], key=lambda row: _titles_in(row, known))
    if not _titles_in(head, known):
        head = Row(0, [""] * max(len(row.cells) for row in rows))
    table = Table(path, head.cells, [])
    for row in rows:
        if row.line > head.line and row.cells != head.cells:
            if len(row.cells) > len(head.cells):
                raise table.error(row, "there are more cells than the header has titles")
            table.rows.append(Row(row.line, row.cells + [""] * (len(head.cells) - len(row.cells))))
    return table


def write_csv(rows: Iterable[Sequence[object]], quote_text: bool = False) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC if quote_text else csv.QUOTE_MINIMAL)
    writer.writerows(rows)
    return text.getvalue()


def _check_size(path: Path, size: int) -> None:
    if size > LIMIT_MB << 20:
        raise InputError(f"{path} is over the limit of {LIMIT_MB} MB for a roster or worksheet.")


def _titles_in(row: Row, known: set[str]) -> int:
    return len(known.intersection(map(fold, row.cells)))


def _tidy(rows: Iterable[tuple[int, Iterable[str]]]) -> Iterator[Row]:
    """Without empty rows, spaces around cells, or empty cells at the end."""
    for line, raw in rows:
        cells = [cell.strip() for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, cells)


def _csv_rows(path: Path, text: str, known: set[str]) -> list[Row]:
    if "\0" in text:
        raise InputError(f"{path} is not CSV text. Save it as CSV UTF-8, or as xlsx.")
    csv.field_size_limit(LIMIT_MB << 20)

    def fit(separator: str) -> tuple[int, int]:
        start = list(islice(_split(text, separator), _HEADER_WITHIN))
        titles = max((_titles_in(row, known) for row in start), default=0)
        return titles, sum(len(row.cells) > 1 for row in start)

    *rows, last = _split(f"{text}\n{_END}", max(",;\t|", key=fit))
    if last.cells != [_END]:
        raise InputError(f'{path}, line {last.line}: a quotation mark (") is never closed.')
    return rows


def _split(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        yield from _tidy([(line, cells)])
        line = reader.line_num + 1


def _workbook_rows(path: Path, content: bytes) -> list[Row]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _check_size(path, sum(member.file_size for member in archive.infolist()))
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheet = book.worksheets[0]
        sheet.reset_dimensions()  # some programs state them wrongly
        texts = ([_shown(cell.value, cell.number_format) for cell in row] for row in sheet.rows)
        return list(_tidy(enumerate(texts, 1)))
    except (zipfile.BadZipFile, KeyError, ValueError, IndexError, OSError, SyntaxError) as error:
        raise InputError(f"{path} is neither CSV nor a whole xlsx workbook.") from error


def _shown(value: object, number_format: str | None) -> str:
    """As a CSV file would hold it: 5% is stored as 0.05."""
    if isinstance(value, int | float) and "%" in (number_format or ""):
        return f"{value * 100:g}%"
    return "" if value is None else str(value)
