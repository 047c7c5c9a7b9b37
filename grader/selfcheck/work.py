"""Which of a student's files to check, and for which questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.assignment import Assignment, Question
from grader.errors import InputError
from grader.handout.folder import Handout, require_handout
from grader.intake import Entry, names, read_submission, read_work
from grader.intake.download import list_path
from grader.intake.files import File, flatten
from grader.submission import Student, Submission
from grader.text import to_text

# An imported module, or the start of a path between quotes.
_MENTION = re.compile(
    r"""(?:\bfrom|%run) +(\w+)|(?:^|\\n|["\n]) *import +([\w, ]+)|["'](?:\./)?(\w+)[./]"""
)


@dataclass(frozen=True)
class Work:
    handout: Handout
    path: Path  # a folder, an archive, a script or a notebook
    questions: list[Question]

    @property
    def folder(self) -> Path:
        return self.path if self.path.is_dir() else self.path.parent

    def read(self) -> Submission:
        if self.path.is_file() and names.kind_of(self.path.name) == "code":
            return read_one(self.path, self.path.read_bytes(), self.handout.assignment)
        return read_work(self.path, self.handout.assignment)


def find_work(targets: Sequence[str]) -> Work:
    """Each target is an exercise, a question, or the path of the work."""
    paths = [Path(target) for target in targets if Path(target).exists()]
    handout = require_handout(*paths, Path())
    assignment = handout.assignment
    known = {name for q in assignment.questions for name in (q.exercise, q.name, q.id)}
    paths = [Path(target) for target in targets if target not in known and Path(target).exists()]
    asked = [target for target in targets if Path(target) not in paths]
    exercises = [e.name for e in assignment.exercises if any(_is_for(p, e.name) for p in paths)]
    if len(paths) > 1:
        if len(exercises) < len(paths) or len({path.parent for path in paths}) > 1:
            raise InputError("give one folder or file to check, or several exercises.")
        paths = [paths[0].parent]
    path = paths[0].resolve() if paths else handout.root
    return Work(handout, path, assignment.select(*asked or exercises))


def read_one(path: Path, content: bytes, assignment: Assignment) -> Submission:
    """The file `path` holding `content`, handed in with the files beside it that it leads to."""
    files = [File(names.readable(bytes(Path(path.name))), len(content), content=content)]
    beside = [
        each
        for each in path.parent.iterdir()
        if each != path and each.exists() and names.kind_of(each.name) not in ("archive", "pdf")
    ]
    for file in files:
        if names.kind_of(file.path) != "code" or file.problem:
            continue
        mentions = " ".join(map(" ".join, _MENTION.findall(to_text(file.read()))))
        words = set(re.findall(r"\w+", mentions))
        for found in [each for each in beside if _is_wanted(each, words)]:
            beside.remove(found)
            files += flatten(list_path(found), f"{found.name}/" if found.is_dir() else "")
    return read_submission(Entry(Student(path.stem), "", tuple(files)), assignment)


def _is_wanted(path: Path, words: set[str]) -> bool:
    """Only what is named: a Colab folder can hold a whole drive."""
    if path.is_file() and names.kind_of(path.name) == "data":
        return not path.name.startswith(".")
    return path.name.removesuffix(".py") in words


def _is_for(path: Path, exercise: str) -> bool:
    return path.suffix == ".py" and names.likeness(path.name, exercise) >= 2
