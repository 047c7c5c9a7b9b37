"""A released handout, as a student has it."""

import functools
from dataclasses import dataclass
from pathlib import Path

from grader.assignment import Assignment, load_assignment
from grader.errors import InputError

SUPPORT = "_grader"  # not a dot-folder: file managers and upload forms leave those behind


@dataclass(frozen=True)
class Handout:
    root: Path  # where the student works

    @property
    def support(self) -> Path:
        return self.root / SUPPORT

    @property
    def assignment_folder(self) -> Path:
        return self.support / "assignment"

    @property
    def recording(self) -> Path:
        return self.support / "recording.zip"

    @functools.cached_property
    def assignment(self) -> Assignment:
        return load_assignment(self.assignment_folder)


def find_handout(start: Path) -> Handout | None:
    """The handout that `start` is, or lies in."""
    start = start.resolve()
    handouts = map(Handout, (start, *start.parents))
    return next((h for h in handouts if (h.assignment_folder / "assignment.toml").is_file()), None)


def require_handout(*starts: Path) -> Handout:
    for start in starts:
        if handout := find_handout(start):
            return handout
    raise InputError(
        f"there is no {SUPPORT} folder in or above {starts[0].resolve()}. Work in the handout's "
        "folder; if it has lost that one, unpack the whole handout again."
    )
