"""The notebook as it would be if saved now: the saved cells, overlaid with those run since."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from grader.intake import python_cell
from grader.loading.statements import Broken, split
from grader.submission import Cell

_DEFINES = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *(?::[^=\n]*)?=)", re.MULTILINE)


@dataclass(frozen=True)
class Run:
    text: str
    id: str | None = None  # where the front end says which cell it was


@dataclass
class Slot:
    id: object
    text: str
    is_code: bool = True
    run_as: str | None = None  # the front end's id, which need not be the file's


def overlay(
    saved: Iterable[Slot],
    runs: Iterable[Run],
    deleted: Collection[object],
    questions: Collection[str],
) -> bytes:
    """A notebook file. A run takes the place of its cell, and a new cell goes at the end."""
    slots = list(saved)
    for run in runs:
        if (slot := _slot_of(run, slots, questions)) is None:
            slots.append(slot := Slot(run.id, run.text))
        slot.text, slot.run_as = run.text, run.id or slot.run_as
    cells = [
        {"cell_type": "code" if slot.is_code else "markdown", "source": slot.text}
        for slot in slots
        if slot.id not in deleted and slot.run_as not in deleted
    ]
    return json.dumps({"cells": cells}).encode()


def _slot_of(run: Run, slots: list[Slot], questions: Collection[str]) -> Slot | None:
    """By id; failing that, the last cell with the same text, or with the same definitions."""
    if run.id and (own := [slot for slot in slots if run.id in (slot.id, slot.run_as)]):
        return own[0]
    free = [slot for slot in reversed(slots) if slot.is_code and not (run.id and slot.run_as)]
    if same := [slot for slot in free if slot.text.strip() == run.text.strip()]:
        return same[0]
    if not (new := _defined(run.text, questions)):
        return None
    broken = any(isinstance(piece, Broken) for piece in split([Cell(python_cell(run.text))]))
    for slot in free:
        old = _defined(slot.text, questions)
        if old & new and (old <= new or broken):
            return slot
    return None


def _defined(text: str, questions: Collection[str]) -> set[str]:
    """Functions, classes and answers. Any other variable may well be assigned in several cells."""
    found = _DEFINES.findall(text)
    return {named or assigned for named, assigned in found if named or assigned in questions}
