"""Gradescope's export: numbered folders, and one file that says whose they are."""

import re

import msgspec
from msgspec import Struct

from grader.errors import InputError
from grader.intake.entry import Entry
from grader.intake.files import File, Tree, flatten
from grader.intake.limits import Refused
from grader.submission import Student
from grader.text import printable, to_text

METADATA = "submission_metadata.yml"
_NULLS = ("", "~", "null")


class _Submitter(Struct, rename=lambda field: f":{field}"):
    name: str = ""
    sid: str = ""
    email: str = ""

    @property
    def id(self) -> str:
        return next((text for text in (self.sid, self.email, self.name) if text not in _NULLS), "")


class _Record(Struct, rename=lambda field: f":{field}"):
    submitters: list[_Submitter] = []


def is_export(tree: Tree) -> bool:
    return isinstance(tree.get(METADATA), File)


def entries(tree: Tree) -> list[Entry]:
    records = _records(tree[METADATA])
    folders = {key for key in tree if re.fullmatch(r"submission_\d+", key)}
    found = []
    for key in sorted(folders | set(records)):
        node = tree.get(key)
        files = tuple(flatten(node if isinstance(node, dict) else {key: node}))
        people = [person for person in records.get(key, _Record()).submitters if person.id]
        doubts = () if people else (f"{METADATA} does not say who handed in {key}.",)
        found.append(Entry(_student(people) if people else Student(key), key, files, doubts))
    return found


def _student(people: list[_Submitter]) -> Student:
    people = sorted(people, key=lambda person: person.id)
    ids = tuple(printable(person.id) for person in people)
    name = ", ".join(printable(person.name) for person in people)
    return Student("+".join(ids), name, members=ids if len(ids) > 1 else (), group=len(ids) > 1)


def _records(file: Tree | File | None) -> dict[str, _Record]:
    import yaml

    assert isinstance(file, File)
    # The base loader leaves every value as text, so an id keeps its leading zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        return msgspec.convert(yaml.load(to_text(file.read()), loader), dict[str, _Record])
    except (Refused, yaml.YAMLError, msgspec.ValidationError) as error:
        reason = " ".join(str(error).split())
        raise InputError(f"{METADATA} is damaged, so export it again: {reason}") from error
