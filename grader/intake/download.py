"""A class's download: which layout it has, and whose files are whose."""

from collections import defaultdict
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.assignment import Assignment
from grader.errors import InputError
from grader.intake import layouts, names, wrappers
from grader.intake.archives import list_archive
from grader.intake.entry import Entry
from grader.intake.files import File, Tree, flatten, list_folder
from grader.intake.limits import Refused
from grader.results.model import Unplaced
from grader.submission import Student

_SYSTEM_NAMES = (".DS_Store", "._", ".git", ".ipynb_checkpoints", ".directory")


class Download(Struct, frozen=True):
    layout: str
    entries: list[Entry]
    unplaced: list[Unplaced]


def open_download(path: Path, assignment: Assignment, ignore: Path | None = None) -> Download:
    """List a folder or archive with one entry per student. `ignore` is a folder to leave out."""
    tree, name = _list(path, ignore), name_of(path)
    strays: list[Unplaced] = []
    while wrapper := wrappers.class_inside(tree, name, assignment, zipped=path.is_file()):
        name, inner = wrapper
        strays += _strays(tree, {name})
        tree = inner
    if wrappers.is_one_students_work(tree, assignment):
        return Download("folder", [Entry(Student(name), name, tuple(flatten(tree)))], strays)
    layout, entries, placed = layouts.recognise(tree, name, assignment)
    if not entries:
        raise InputError(f"{path} holds no submissions: expected one folder or file per student.")
    entries = sorted(_keep_apart(entries), key=lambda entry: entry.student.id)
    return Download(layout, entries, strays + _strays(tree, placed))


def name_of(path: Path) -> str:
    name = names.readable(bytes(Path(path.resolve().name)))
    return name if path.is_dir() else names.split_extension(name)[0]


def list_path(path: Path, ignore: Path | None = None) -> Tree:
    """A folder's content, or a single file."""
    if path.is_dir():
        return list_folder(path, ignore)
    if not path.is_file():
        raise InputError(f"there is no file or folder {path}.")
    file = File(size=path.stat().st_size, location=bytes(path.resolve()))
    return {names.readable(bytes(Path(path.name))): file}


def _list(path: Path, ignore: Path | None) -> Tree:
    if not path.is_file() or names.kind_of(path.name) == "code":
        return list_path(path, ignore)
    try:
        return list_archive(path)
    except Refused as error:
        raise InputError(f"{path} {error}. Download it again, or give a folder.") from error


def _strays(tree: Tree, placed: set[str]) -> list[Unplaced]:
    strays = []
    for name, node in sorted(tree.items()):
        if name in placed:
            continue
        if isinstance(node, File) and node.problem:
            strays.append(Unplaced(name, f"It {node.problem}."))
        elif node is not None:
            strays.append(Unplaced(name, "It is not named or shaped like a student's submission."))
        elif name.startswith(".") and not name.startswith(_SYSTEM_NAMES):
            strays.append(Unplaced(name, "It is hidden: its name starts with a dot."))
    return strays


def _keep_apart(entries: list[Entry]) -> list[Entry]:
    """Entries that claim one id are graded apart, under their names in the download."""
    by_id = defaultdict(list)
    for entry in entries:
        by_id[entry.student.id.casefold()].append(entry)
    taken = {entry.student.id for entry in entries}
    apart = []
    for rivals in by_id.values():
        for entry in rivals:
            others = [other for other in rivals if other is not entry]
            apart.append(_flagged(entry, others, taken) if others else entry)
    return apart


def _flagged(entry: Entry, others: list[Entry], taken: set[str]) -> Entry:
    student = entry.student
    if entry.path != student.id and any(other.student.id == student.id for other in others):
        student = replace(student, id=names.unused(entry.path, taken))
        taken.add(student.id)
    warning = (
        f"{entry.path} and {names.listed([other.path for other in others])} both give the id "
        f"{entry.student.id}, and were graded apart. If they are one student's, keep only one."
    )
    return replace(entry, student=student, attention=(*entry.attention, warning))
