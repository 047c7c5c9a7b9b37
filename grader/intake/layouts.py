"""How each system names its students' files."""

import re
import statistics
from collections import defaultdict
from typing import NamedTuple

from grader.assignment import Assignment
from grader.intake import gradescope, names
from grader.intake.entry import Entry
from grader.intake.files import File, Tree, flatten, is_by_product
from grader.submission import Student

_MOODLE = re.compile(r"(.+?)(?:_(\d*))?_assignsubmission_([a-z0-9]+)(?:_(.*))?", re.DOTALL)
# The name and the file name may both hold numbers, so every pair of ids is a possible reading.
_CANVAS_IDS = re.compile(r"(?=_([1-9]\d{0,19})_([1-9]\d{0,19})_(.+))", re.DOTALL)
_CANVAS_ANONYMOUS = re.compile(r"(LATE_)?anon_([A-Za-z0-9]{5})_(?:\d+_)?(.+)", re.DOTALL)
_CANVAS_TEXT = re.compile(r"(.*?)(_LATE)?_(\d+)_((?:text|link)\.html)")
_YEAR_MONTH = re.compile(r"_20\d\d_\d\d?_")
_MARKUS_GROUP = re.compile(r"group_\d{4,}")


class Placement(NamedTuple):
    layout: str
    entries: list[Entry]
    placed: set[str]  # the names that were used


class _Claim(NamedTuple):
    """What one name in the download says: whose it is, and what the student called it."""

    student: Student
    name: str
    doubt: str = ""


def recognise(tree: Tree, name: str, assignment: Assignment) -> Placement:
    """`name` is that of the folder or archive which holds `tree`."""
    if gradescope.is_export(tree):
        entries = gradescope.entries(tree)
        return Placement("gradescope", entries, {gradescope.METADATA, *(e.path for e in entries)})
    if claims := _moodle(tree):
        return _place("moodle", tree, claims)
    if claims := _canvas(tree):
        return _place("canvas", tree, claims)
    return _plain(tree, name, assignment)


def is_from_lms(tree: Tree) -> bool:
    return (
        gradescope.is_export(tree)
        or bool(_moodle(tree) or _canvas(tree))
        or any(map(_MARKUS_GROUP.fullmatch, tree))
    )


def is_hand_in(name: str, node: Tree | File | None) -> bool:
    """Whether this could be all that a student handed in."""
    if not isinstance(node, File):
        return node is not None and not is_by_product(node)
    if node.problem:
        return not name.startswith("'")  # the quoted path of an entry that is nowhere
    return names.kind_of(name) in ("code", "archive", "pdf", "prose")


def _place(layout: str, tree: Tree, claims: dict[str, _Claim]) -> Placement:
    by_student = defaultdict(list)
    for key, claim in sorted(claims.items()):
        by_student[claim.student.id, claim.student.name].append((key, claim))
    entries = []
    for own in by_student.values():
        work: Tree = {}
        for key, claim in own:
            node = tree[key]
            content = node if isinstance(node, dict) else {claim.name or key: node}
            for name, child in content.items():
                work[names.unused(name, work)] = None if name.startswith(".") else child
        student = max((claim.student for _, claim in own), key=lambda student: student.late)
        doubts = tuple(claim.doubt for _, claim in own if claim.doubt)
        entries.append(Entry(student, own[0][0], tuple(flatten(work)), doubts))
    return Placement(layout, entries, set(claims))


def _moodle(tree: Tree) -> dict[str, _Claim]:
    claims = {}
    for key, node in tree.items():
        if node is not None and "_assignsubmission_" in key and (match := _MOODLE.fullmatch(key)):
            name, number, _, file = match.groups(default="")
            claims[key] = _Claim(Student(number or name, name, group=not number), file)
    return claims


def _canvas(tree: Tree) -> dict[str, _Claim]:
    """Nothing unless most of the download fits, and no user id has two names."""
    files = [key for key, node in tree.items() if isinstance(node, File)]
    readings = {
        key: [
            found
            for found in _CANVAS_IDS.finditer(key)
            if not _YEAR_MONTH.match(key, found.start())
        ]
        for key in files
    }
    attachments = [int(found[0][2]) for found in readings.values() if len(found) == 1]
    typical = statistics.median(attachments) if attachments else None
    claims = {key: c for key in files if (c := _canvas_claim(key, readings[key], typical))}
    others = sum(is_hand_in(key, node) for key, node in tree.items() if key not in claims)
    people = {(claim.student.id, claim.student.name) for claim in claims.values()}
    return claims if len(claims) > others and len(people) == len(dict(people)) else {}


def _canvas_claim(key: str, readings: list[re.Match[str]], typical: float | None) -> _Claim | None:
    if match := _CANVAS_ANONYMOUS.fullmatch(key):
        return _Claim(Student(match[2], late=bool(match[1])), match[3])
    if not readings:
        match = _CANVAS_TEXT.fullmatch(key)
        return _Claim(Student(match[3], match[1], late=bool(match[2])), match[4]) if match else None
    certain = [found for found in readings if key.endswith("_LATE", 0, found.start())]
    # Attachments handed in for one assignment have ids close to each other.
    best = min(
        certain or readings,
        key=lambda found: abs(int(found[2]) - typical) if typical else len(found[1]) < 3,
    )
    name = key[: best.start()].removesuffix("_LATE")
    if name != name.lower():
        return None
    unsure = len(readings) > 1 and not certain
    doubt = f"{key} was read as the work of Canvas user {best[1]}. Check that id." if unsure else ""
    file = re.sub(r"\.tar(-\d+)\.gz$", r"\1.tar.gz", best[3])  # how older versions number a copy
    return _Claim(Student(best[1], name, late=bool(certain)), file, doubt)


def _plain(tree: Tree, folder: str, assignment: Assignment) -> Placement:
    """MarkUs, git clones and plain folders: an entry's name is the student's id."""
    ids = {
        key: key if isinstance(node, dict) else names.split_extension(key)[0]
        for key, node in tree.items()
        if is_hand_in(key, node)
    }
    clones = [key for key in ids if isinstance(node := tree[key], dict) and ".git" in node]
    slug = folder.removesuffix("-submissions") if "-submissions" in folder else assignment.name
    ids |= {key: key.removeprefix(f"{slug}-") or key for key in clones}
    papers = _papers(tree, ids)
    entries = []
    for key, id in ids.items():
        if key not in papers.get(id, ()):
            node = tree[key]
            files = [*flatten(node if isinstance(node, dict) else {key: node})]
            files += flatten({paper: tree[paper] for paper in papers.get(id, ())})
            student = Student(id, group=bool(_MARKUS_GROUP.fullmatch(id)))
            entries.append(Entry(student, key, tuple(files)))
    is_markus = any(entry.student.group for entry in entries)
    layout = "markus" if is_markus else "git" if 2 * len(clones) > len(ids) else "folder"
    return Placement(layout, entries, set(ids))


def _papers(tree: Tree, ids: dict[str, str]) -> dict[str, list[str]]:
    """By id, the documents that go with other work: `s001.pdf` beside `s001.ipynb`."""
    documents = {
        key for key in ids if isinstance(tree[key], File) and names.kind_of(key) in ("pdf", "prose")
    }
    with_work = {id for key, id in ids.items() if key not in documents}
    papers = defaultdict(list)
    for key in sorted(documents):
        if ids[key] in with_work:
            papers[ids[key]].append(key)
    return papers
