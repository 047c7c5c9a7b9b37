"""The results folder. Every write is atomic, so a file is either whole or as it was before."""

import contextlib
import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import msgspec

from grader.errors import InputError
from grader.results.model import Result, Run
from grader.submission import Submission

_T = TypeVar("_T")
_PARTIAL = ".partial"


def write_atomically(path: Path, content: bytes | str, durable: bool = False) -> None:
    """The caller holds the folder's lock, so the temporary name can be fixed and never piles up."""
    partial = path.with_name(f".{path.name}{_PARTIAL}")
    try:
        with partial.open("wb") as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def file_name(text: str) -> str:
    """`text` itself where that is safe as one file name; otherwise a distinct name that is."""
    escaped = re.sub(r'^\.|[\x00-\x1f/\\%:*?"<>|]', lambda m: f"%{ord(m[0]):02X}", text)
    if not 0 < len(escaped.encode()) <= 200:
        escaped = f"{escaped[:40]}%%{hashlib.sha256(text.encode()).hexdigest()[:16]}"
    return os.fsdecode(escaped.encode())  # UTF-8 on disk, whatever the locale


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._run_file = folder / "run.json"

    @classmethod
    def existing(cls, folder: Path) -> "Store":
        store = cls(folder)
        if not store.has_run():
            raise InputError(f"{folder} holds no results. Make them with `grader grade`.")
        return store

    @classmethod
    def claim(cls, folder: Path) -> "Store":
        """Open `folder` for grading into, unless it holds files that are not ours."""
        store = cls(folder)
        if folder.exists() and not store.has_run():
            ours = {".lock", f".run.json{_PARTIAL}", ".DS_Store"}
            if not folder.is_dir() or any(path.name not in ours for path in folder.iterdir()):
                raise InputError(f"{folder} already holds other files. Choose a new --out folder.")
        elif store.has_run():
            store.run()  # someone else's run.json is refused before anything is written
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        return store

    @contextlib.contextmanager
    def lock(self, wait: float = 0) -> Iterator[None]:
        """Held by whoever writes to the folder. The system frees it when its holder dies."""
        from filelock import FileLock, Timeout

        try:
            held = FileLock(self.folder / ".lock").acquire(timeout=wait)
        except Timeout:
            raise InputError(
                f"another grader is writing to {self.folder}. Let it finish."
            ) from None
        with held:
            yield

    def has_run(self) -> bool:
        return self._run_file.is_file()

    def run(self) -> Run:
        return _read(self._run_file, Run)

    def save_run(self, run: Run) -> None:
        """It holds the seed, which no regrade could make again, so it must outlast a power cut."""
        write_atomically(self._run_file, _json(run), durable=True)

    def student_folder(self, student: str) -> Path:
        return self.folder / "students" / file_name(student)

    def require_distinct_folders(self, students: Sequence[str]) -> None:
        if not self._run_file.with_name("RUN.JSON").exists():  # this disk tells case apart
            return
        for student, count in Counter(map(str.casefold, students)).items():
            if count > 1:
                raise InputError(
                    f"two ids spell {student!r} and differ only in case, "
                    "which this disk cannot keep apart. Rename one."
                )

    @staticmethod
    def report_url(student: str) -> str:
        """Relative to the results folder."""
        return f"students/{quote(os.fsencode(file_name(student)))}/report.html"

    def result(self, student: str) -> Result | None:
        path = self.student_folder(student) / "result.json"
        return _read(path, Result) if path.is_file() else None

    def results(self) -> Iterator[Result]:
        """Every student's result, read one at a time."""
        for path in sorted(self.folder.glob("students/*/result.json")):
            yield _read(path, Result)

    def save_result(self, result: Result, report: str) -> None:
        """`result.json` goes last: where it is up to date, so is the report."""
        folder = self.student_folder(result.student)
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / "report.html", report)
        write_atomically(folder / "result.json", _json(result))

    def submission(self, student: str) -> Submission:
        """The work as it was graded, without its PDFs."""
        return _read(self.student_folder(student) / "submission.json", Submission)

    def document(self, student: str, name: str) -> Path:
        return self.student_folder(student) / "documents" / file_name(name)

    def save_submission(self, submission: Submission) -> None:
        student = submission.student.id
        self.student_folder(student).mkdir(parents=True, exist_ok=True)
        for name, content in submission.documents.items():
            self.document(student, name).parent.mkdir(exist_ok=True)
            write_atomically(self.document(student, name), content)
        code = msgspec.json.encode(msgspec.structs.replace(submission, documents={}))
        write_atomically(self.student_folder(student) / "submission.json", code)


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


def _read(path: Path, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged or was not written by this grader: {error}") from error
