"""One student's files to a `Submission`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from grader.assignment import Assignment
from grader.intake import limits, modules, names
from grader.intake.archives import unpack
from grader.intake.candidates import Candidate, read_candidates
from grader.intake.choosing import Choice, choose
from grader.intake.download import list_path, name_of
from grader.intake.entry import Entry
from grader.intake.files import File, flatten
from grader.intake.limits import MB, Budget, Refused
from grader.submission import Student, Submission
from grader.text import to_text

_TEST_FILE = re.compile(r"(?:^|/)(?:conftest|test_[^/]*)\.py$")
_ANSWER_SHEET = re.compile(r"(?i)(?:answer|written|report|r[ée]ponse)[^/]*\.(?:md|txt|png|html)$")


def read_work(path: Path, assignment: Assignment) -> Submission:
    """One student's folder, file or archive."""
    files = tuple(flatten(list_path(path)))
    return read_submission(Entry(Student(name_of(path)), "", files), assignment)


def read_submission(entry: Entry, assignment: Assignment) -> Submission:
    """Never raises for a student's fault: that becomes a `refusal`, or is put in `attention`."""
    reader = _Reader(assignment)
    try:
        files = list(reader.unpacked(entry.files))
    except Refused as error:
        refusal = f"The submission {error}."
        return Submission(entry.student, attention=(*entry.attention, refusal), refusal=refusal)
    candidates = reader.candidates(files)
    documents = reader.documents(files)
    choice = choose(candidates, assignment)
    sources = modules.sources(choice, candidates, assignment)
    homes = list(dict.fromkeys(choice.homes.values()))
    problems = _abridged(reader.problems)
    doubts = _unread_answers(files, assignment)
    if not homes and not choice.written and not problems:
        doubts.append(_nothing_found(files, assignment))
    return Submission(
        entry.student,
        sources=tuple(sources),
        homes={name: home.path for name, home in choice.homes.items()},
        written=choice.written,
        data=_data(files, homes),
        documents=documents,
        notes=(*_renamings(choice, assignment), *problems, *doubts, *choice.notes),
        attention=(*entry.attention, *problems, *doubts, *choice.attention),
        refusal="" if homes or choice.written or documents else " ".join(problems),
    )


class _Reader:
    """Reads within one student's limits, and keeps the reason for each file that it cannot use."""

    def __init__(self, assignment: Assignment) -> None:
        self.problems: list[str] = []
        self._assignment = assignment
        self._budget = Budget()
        self._work_files = 0

    def unpacked(self, files: Iterable[File], depth: int = 0) -> Iterator[File]:
        """`files`, with each archive in the guise of a folder."""
        for file in files:
            kind = names.kind_of(file.path)
            self._work_files += kind in ("code", "archive", "pdf")
            if self._work_files > limits.WORK_FILES:
                limit = f"{limits.WORK_FILES} scripts, notebooks, PDFs and archives"
                raise Refused(f"is over the limit of {limit}")
            if file.problem:
                self._refuse(file, file.problem)
            elif kind != "archive" or re.search(r"\.(?:csv|json|npy|pkl)\.gz$", file.path):
                yield file
            elif depth >= limits.ARCHIVE_DEPTH:
                self._refuse(file, f"is over the limit of {depth} archives inside each other")
            else:
                yield from self.unpacked(self._members(file), depth + 1)

    def candidates(self, files: list[File]) -> list[Candidate]:
        code = [file for file in files if self._is_code(file)]
        code = [file for file in code if not _TEST_FILE.search(file.path)] or code
        found: list[Candidate] = []
        room = limits.CODE_MB * MB
        # The handout's own files come first, so that nothing else can use up their room.
        for file in sorted(code, key=lambda f: not names.is_expected(f.path, self._assignment)):
            try:
                read = read_candidates(file.path, to_text(self._read(file)), self._assignment)
                size = sum(candidate.size for candidate in read)
                if size > room:
                    raise Refused(f"goes over the limit of {limits.CODE_MB} MB of code in all")
            except Refused as error:
                self._refuse(file, str(error))
            else:
                room -= size
                found += read
        return found

    def documents(self, files: list[File]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        for file in files:
            if names.kind_of(file.path) == "pdf":
                try:
                    found[names.unused(names.base_name(file.path), found)] = self._read(file)
                except Refused as error:
                    self._refuse(file, str(error))
        return found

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


def _abridged(problems: list[str], most: int = 10) -> list[str]:
    more = [f"{len(problems) - most} more files could not be read."] if len(problems) > most else []
    return problems[:most] + more


def _data(files: list[File], homes: list[Candidate]) -> dict[str, bytes]:
    """Small files, by the path under which the graded code would open them."""
    folders = sorted({names.folder_of(home.file) for home in homes}, key=lambda f: (-len(f), f))
    small = [
        file
        for file in files
        if names.kind_of(file.path) == "data" and file.size <= limits.DATA_FILE_MB * MB
    ]
    # Files that the code names come first.
    small = sorted(small, key=lambda file: file.path.count("/"))[: 10 * limits.DATA_FILES]
    small.sort(key=lambda file: not any(names.base_name(file.path) in h.text for h in homes))
    data: dict[str, bytes] = {}
    budget = Budget(limits.DATA_MB)
    for file in small[: limits.DATA_FILES]:
        folder = next((f for f in folders if not f or file.path.startswith(f"{f}/")), None)
        if folder is not None:
            with suppress(Refused):
                budget.spend(file.size)
                data.setdefault(file.path[len(folder) :].lstrip("/"), file.read())
    return data


def _renamings(choice: Choice, assignment: Assignment) -> list[str]:
    """Say which file stood for an exercise, where its name does not."""
    stood_for: dict[str, list[str]] = {}
    for exercise in assignment.exercises:
        homes = (choice.homes[q.name] for q in exercise.questions if q.name in choice.homes)
        for home in dict.fromkeys(homes):
            if names.base_name(home.path) not in (
                f"{exercise.name}.py",
                f"{assignment.name}.ipynb",
            ):
                stood_for.setdefault(home.path, []).append(exercise.name)
    return [f"{path} was graded for {', '.join(found)}." for path, found in stood_for.items()]


def _unread_answers(files: list[File], assignment: Assignment) -> list[str]:
    paths = [
        file.path
        for file in files
        if names.kind_of(file.path) == "prose" or _ANSWER_SHEET.search(file.path)
    ]
    if not paths or not any(question.kind == "written" for question in assignment.questions):
        return []
    return [
        f"Not read: {names.listed(paths)}. Written answers count in the code, in the notebook "
        "or in a PDF."
    ]


def _nothing_found(files: list[File], assignment: Assignment) -> str:
    scripts = ", ".join(f"{exercise.name}.py" for exercise in assignment.exercises)
    found = names.listed([file.path for file in files]) or "no files"
    return f"No answers were found. Expected {scripts} or {assignment.name}.ipynb; found {found}."
