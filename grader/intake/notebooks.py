"""Jupyter notebooks of format 3 or 4. Outputs and metadata are never decoded."""

import json
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec import Struct

from grader.intake.limits import Refused
from grader.text import to_text, unix_lines

_Text = str | list[str] | None


class _Cell(Struct):
    cell_type: str = "code"
    source: _Text = None
    input: _Text = None  # format 3
    id: object = None


class _Worksheet(Struct):
    cells: list[_Cell] = []


class _Notebook(Struct):
    cells: list[_Cell] | None = None
    worksheets: list[_Worksheet] = []  # format 3


class RawCell(NamedTuple):
    number: int
    is_code: bool
    text: str
    id: object = None


_DECODER = msgspec.json.Decoder(_Notebook)


def read_cells(content: bytes) -> list[RawCell]:
    notebook = _decode(content)
    if notebook.cells is None and not notebook.worksheets:
        raise Refused("is not a notebook: it has no cells")
    cells = notebook.cells or [cell for sheet in notebook.worksheets for cell in sheet.cells]
    return [
        RawCell(number, cell.cell_type == "code", _join(cell.source or cell.input or ""), cell.id)
        for number, cell in enumerate(cells, 1)
    ]


def _decode(content: bytes) -> _Notebook:
    with suppress(ValueError, RecursionError, msgspec.DecodeError):
        return _DECODER.decode(content)
    # Slower, but takes what strict JSON forbids and Jupyter saves: NaN, or half an emoji.
    text = to_text(content)
    try:
        return msgspec.convert(json.loads(text, strict=False), _Notebook)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        cause = "it holds a git merge conflict" if "\n<<<<<<< " in text else error
        raise Refused(f"is not a whole notebook ({cause})") from error


def _join(source: str | list[str]) -> str:
    if isinstance(source, list):
        # The oldest notebooks keep lines without their endings.
        source = ("" if any("\n" in line for line in source[:-1]) else "\n").join(source)
    return unix_lines(source.encode(errors="replace").decode())
