"""One student's files to a `Submission`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from grader.assignment import Assignment
from grader.intake import limits, modules, names, remarks
from grader.intake.archives import unpack
from grader.intake.candidates import Candidate, read_candidates
from grader.intake.choosing import choose
from grader.intake.data import data_files
from grader.intake.download import list_path, name_of
from grader.intake.entry import Entry
from grader.intake.files import File, flatten
from grader.intake.limits import MB, Budget, Refused
from grader.submission import Student, Submission

_TEST_FILE = re.compile(r"(?:^|/)(?:conftest|test_[^/]*)\.py$")


def read_work(path: Path, assignment: Assignment) -> Submission:
    """One student's folder, file or archive."""
    files = tuple(flatten(list_path(path)))
    return read_submission(Entry(Student(name_of(path)), "", files), assignment)


def read_submission(entry: Entry, assignment: Assignment) -> Submission:
    """Never raises for a student's fault: that becomes a `refusal`, or is put in `attention`."""
    reader = _Reader(assignment)
    files = list(reader.unpacked(entry.files))
    candidates = reader.candidates(files)
    documents = reader.documents(files)
    choice = choose(candidates, assignment)
    sources = modules.sources(choice, candidates, assignment)
    homes = list(dict.fromkeys(choice.homes.values()))
    data, too_large = data_files(files, homes)
    problems = remarks.abridged(reader.problems + too_large)
    doubts = remarks.unread_answers(files, assignment)
    if not homes and not choice.written and not problems:
        doubts.append(remarks.nothing_found(files, assignment))
    return Submission(
        entry.student,
        sources=tuple(sources),
        homes={name: home.path for name, home in choice.homes.items()},
        written=choice.written,
        data=data,
        documents=documents,
        notes=(*remarks.on_homes(choice, assignment), *problems, *doubts, *choice.notes),
        attention=(*entry.attention, *problems, *doubts, *choice.attention),
        refusal="" if homes or choice.written or documents else " ".join(problems),
    )


class _Reader:
    """Reads within one student's limits, and keeps the reason for each file that it cannot use."""

    def __init__(self, assignment: Assignment) -> None:
        self.problems: list[str] = []
        self._assignment = assignment
        self._budget = Budget()
        self._archives = 0

    def unpacked(self, files: Iterable[File], depth: int = 0) -> Iterator[File]:
        """`files`, with each archive in the guise of a folder."""
        for file in files:
            if file.problem:
                self._refuse(file, file.problem)
            elif names.kind_of(file.path) != "archive":
                yield file
            elif depth >= limits.ARCHIVE_DEPTH:
                self._refuse(file, f"is over the limit of {depth} archives inside each other")
            elif self._archives >= limits.ARCHIVES:
                self._refuse(file, f"is over the limit of {limits.ARCHIVES} archives")
            else:
                self._archives += 1
                yield from self.unpacked(self._members(file), depth + 1)

    def candidates(self, files: list[File]) -> list[Candidate]:
        code = [file for file in files if self._is_code(file)]
        if len(files) > 1:  # a lone file is the work, whatever its name
            code = [file for file in code if not _TEST_FILE.search(file.path)]
        # The handout's own files come first, so that nothing else can use up their room.
        code.sort(
            key=lambda f: (not names.is_expected(f.path, self._assignment), f.path.count("/"))
        )
        found: list[Candidate] = []
        budget = Budget(limits.CODE_MB, "code")
        for file in self._first(code, limits.CODE_FILES, "scripts and notebooks"):
            try:
                found += read_candidates(file.path, self._read(file), self._assignment, budget)
            except Refused as error:
                self._refuse(file, str(error))
        return found

    def documents(self, files: list[File]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        pdfs = [file for file in files if names.kind_of(file.path) == "pdf"]
        for file in self._first(pdfs, limits.PDFS, "PDFs"):
            try:
                found[names.unused(names.base_name(file.path), found)] = self._read(file)
            except Refused as error:
                self._refuse(file, str(error))
        return found

    def _first(self, files: list[File], limit: int, kind: str) -> list[File]:
        for file in files[limit:]:
            self._refuse(file, f"is over the limit of {limit} {kind}")
        return files[:limit]

    def _is_code(self, file: File) -> bool:
        if names.split_extension(file.path)[1] in ("", "txt"):  # `ppo.txt`, from Notepad
            return names.is_expected(file.path, self._assignment)
        return names.kind_of(file.path) == "code"

    def _members(self, archive: File) -> list[File]:
        try:
            members = unpack(self._read(archive), self._budget)
        except Refused as error:
            self._refuse(archive, str(error))
            return []
        return [replace(file, path=f"{archive.path}/{file.path}") for file in members]

    def _read(self, file: File) -> bytes:
        if file.location and file.size <= limits.FILE_MB * MB:
            self._budget.spend(file.size)  # what is in memory was paid for when it was unpacked
        return file.read()

    def _refuse(self, file: File, reason: str) -> None:
        self.problems.append(f"{file.path} {reason}.")
