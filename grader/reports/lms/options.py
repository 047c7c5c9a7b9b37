"""What a TA can ask of an export. Quick to import, for `--help`."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from grader.errors import InputError


class System(StrEnum):
    MARKUS = "markus"
    MOODLE = "moodle"
    CANVAS = "canvas"
    CSV = "csv"
    XLSX = "xlsx"


class By(StrEnum):
    TOTAL = "total"
    EXERCISE = "exercise"
    QUESTION = "question"


@dataclass(frozen=True)
class Options:
    to: System
    out: Path | None = None
    worksheet: Path | None = None
    roster: Path | None = None
    by: By | None = None
    columns: list[str] = field(default_factory=list)
    automatic_only: bool = False
    partial: bool = False

    @property
    def split(self) -> By:
        usual = {System.MARKUS: By.EXERCISE, System.CSV: By.QUESTION, System.XLSX: By.QUESTION}
        return self.by or usual.get(self.to, By.TOTAL)

    def check(self) -> None:
        if self.to is System.MOODLE and not self.worksheet:
            raise InputError(
                "Moodle takes only its own worksheet back. Choose 'Download grading worksheet' "
                "in the assignment, and give that file with --worksheet."
            )
        if self.to is System.MOODLE and (self.roster or self.columns):
            raise InputError("the worksheet is Moodle's roster and names its own columns.")
        if self.worksheet and self.to is not System.MOODLE:
            raise InputError("--worksheet is for --to moodle. Give a class list with --roster.")
        if self.to in (System.MOODLE, System.CANVAS) and self.split is not By.TOTAL:
            raise InputError(f"--to {self.to} takes one total per student, so leave out --by.")
