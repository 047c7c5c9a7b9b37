"""Tells a folder that holds a class from a folder that holds one student's work."""

import os
from contextlib import suppress
from pathlib import Path

from grader.assignment import Assignment
from grader.intake import layouts, names
from grader.intake.archives import list_archive
from grader.intake.files import File, Tree, flatten
from grader.intake.limits import Refused

# A name made of these words and digits is a part of someone's work, not a student's id.
_WORK_WORDS = {
    *("src", "code", "lib", "scripts", "notebook", "notebooks", "data", "figures", "tests", "my"),
    *("utils", "helpers", "main", "solution", "solutions", "answers", "report", "conftest"),
    *("old", "new", "final", "backup", "draft", "copy", "v", "version", "attempt", "try"),
    *("first", "second", "q", "part", "ex", "exercise", "hw", "homework", "assignment", "work"),
}
_CLASS_WORDS = {"submissions", "students", "download", "export"}
_HELPERS_PER_FILE = 4  # so many loose scripts beside a file of the handout are its helpers


def class_inside(
    tree: Tree, name: str, assignment: Assignment, zipped: bool
) -> tuple[str, Tree] | None:
    """The sole folder or zip in `tree`, which is called `name`, if the class is inside it."""
    handed_in = [key for key, node in tree.items() if layouts.is_hand_in(key, node)]
    if len(handed_in) != 1 or layouts.is_from_lms(tree):
        return None
    key = handed_in[0]
    inner = tree[key]
    if not isinstance(inner, dict):
        return _lms_zip(key, inner)
    if layouts.is_from_lms(inner) or class_inside(inner, key, assignment, zipped):
        return key, inner
    parts, strangers = _sort_out(inner, assignment)
    if (zipped and key == name) or _CLASS_WORDS.intersection(names.words(key)):
        enough = 1  # a zipped folder has the name of its zip
    elif ".git" in inner or not (zipped or any(names.kind_of(s) != "code" for s in strangers)):
        enough = 3  # likelier one student's clone, or two files of theirs
    else:
        enough = 2
    return (key, inner) if len(strangers) >= max(enough, len(parts) + 1) else None


def is_one_students_work(tree: Tree, assignment: Assignment) -> bool:
    """Whether these are the handout's own files, given in place of a class."""
    loose = [name for name in tree if names.kind_of(name) == "code"]
    own = [name for name in loose if names.is_expected(name, assignment)]
    others = [
        name
        for name in loose
        if not (_is_part_of_work(name, assignment) or name.startswith("test_"))
    ]
    return len(own) > len(others) and not _sort_out(tree, assignment)[1]


def _lms_zip(name: str, file: File | None) -> tuple[str, Tree] | None:
    if file and file.location and not file.member and name.lower().endswith(".zip"):
        with suppress(Refused, OSError):
            tree = list_archive(Path(os.fsdecode(file.location)))
            return (name, tree) if layouts.is_from_lms(tree) else None
    return None


def _sort_out(tree: Tree, assignment: Assignment) -> tuple[list[str], list[str]]:
    """Of the names with code: those that are parts of one piece of work, and possible ids."""
    with_code = [name for name, node in tree.items() if _holds_code(name, node)]
    parts = {name for name in with_code if _is_part_of_work(name, assignment)}
    for exercise in assignment.exercises:  # `my_ppo.py`, unless everybody has one
        alike = [name for name in with_code if names.likeness(name, exercise.name)]
        parts.update(alike if len(alike) == 1 else [])
    strangers = [name for name in with_code if name not in parts]
    scripts = {name for name in strangers if names.kind_of(name) == "code"}
    if len(scripts) <= _HELPERS_PER_FILE * sum(isinstance(tree[name], File) for name in parts):
        strangers = [name for name in strangers if name not in scripts]
    return sorted(parts), strangers


def _holds_code(name: str, node: Tree | File | None) -> bool:
    return any(names.kind_of(file.path) in ("code", "archive") for file in flatten({name: node}))


def _is_part_of_work(name: str, assignment: Assignment) -> bool:
    stem = name if names.kind_of(name) == "other" else names.split_extension(name)[0]
    undated = names.DATE.sub("", stem)
    said = [word for word in names.words(undated) if not word.isdigit()]
    if any(len(word) > 3 and word.isdigit() for word in names.words(undated)):
        return False  # a student number
    if not said:  # 20270115 could be a student number, but not 2027-01-15
        return undated != stem and not stem.isdigit()
    return _WORK_WORDS.issuperset(said) or names.is_expected(undated, assignment)
