"""One student's work as plain data: what intake makes and a worker runs."""

from msgspec import Struct


class Student(Struct, frozen=True, omit_defaults=True):
    id: str  # unique in the class, and the key that exports match on
    name: str = ""
    members: tuple[str, ...] = ()  # ids of everyone in a group, where the download lists them
    group: bool = False
    late: bool = False


class Cell(Struct, frozen=True):
    """Plain Python text, with the line numbers that the student sees."""

    text: str
    number: int | None = None  # the position in a notebook, from 1; None for a script


class Source(Struct, frozen=True):
    """A script (one cell) or a notebook."""

    path: str  # as the student named it; unique in the submission
    module: str  # the name under which the student's other files import it
    cells: tuple[Cell, ...]


class Location(Struct, frozen=True):
    """A line of the student's own code."""

    file: str
    line: int
    cell: int | None = None
    code: str = ""

    def __str__(self) -> str:
        cell = "" if self.cell is None else f", cell {self.cell}"
        return f"{self.file}{cell}, line {self.line}"


class Submission(Struct, frozen=True):
    student: Student
    sources: tuple[Source, ...] = ()
    homes: dict[str, str] = {}  # question name -> path of the source to grade; absent: not found
    written: dict[str, str] = {}  # question name -> answer given in a Markdown cell
    data: dict[str, bytes] = {}  # relative path -> small file that the code may open
    documents: dict[str, bytes] = {}  # file name -> PDF, for the marker
    notes: tuple[str, ...] = ()  # for the student and the TA: what was graded, what was skipped
    attention: tuple[str, ...] = ()  # for the TA to look at, such as conflicting attempts
    refusal: str = ""  # why none of it could be read
