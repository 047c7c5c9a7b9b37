"""One student's part of a download."""

from msgspec import Struct

from grader.intake.files import File
from grader.submission import Student


class Entry(Struct, frozen=True):
    """Says where the files are; any process can read them."""

    student: Student
    path: str  # its name in the download
    files: tuple[File, ...]
    attention: tuple[str, ...] = ()
