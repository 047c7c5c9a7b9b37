"""What a file's name says about it."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Literal

from grader.assignment import Assignment
from grader.text import printable, to_text

Kind = Literal["code", "archive", "pdf", "data", "prose", "other"]

_EXTENSIONS: dict[Kind, str] = {
    "code": "py pyw ipynb py.txt py.py ipynb.txt ipynb.json ipynb.ipynb ipynb.py py.ipynb",
    "archive": "zip tar tgz tar.gz tar.bz2 tar.xz rar 7z",
    "pdf": "pdf",
    "data": "csv tsv txt json yaml yml toml dat npy npz pt pth pkl mat",
    "prose": "doc docx odt rtf pages tex jpg jpeg heic",
}
_KINDS = {extension: kind for kind, listed in _EXTENSIONS.items() for extension in listed.split()}
_COPY_MARKS = re.compile(
    r"^(?:cop(?:y|ie|ia) (?:of|de|di) |kopie von )+"
    r"|(?:\s*\(\d+\)|[-_ ]+cop(?:y|ie)(?: ?\d+)?|[- ]\d{1,3}|-[0-9a-f]{8}-[-0-9a-f]{27})+$"
)
DATE = re.compile(r"20\d\d[-_.]?[01]\d[-_.]?[0-3]\d(?:[-_.:T ]?\d\d){0,3}")
_OLD = {"old", "older", "backup", "bak", "draft", "previous"}
_FINAL = {"final", "latest", "new", "fixed", "updated", "resubmission", "resubmit"}


def readable(raw: bytes, code_page: str = "cp1252") -> str:
    """A file name as text: the same whichever system saved it, and safe to print."""
    text = raw.decode() if raw.isascii() else to_text(raw, code_page)
    return printable(unicodedata.normalize("NFC", text))


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


@lru_cache(maxsize=4096)
def split_extension(path: str) -> tuple[str, str]:
    """("ppo", "py.txt") for "a/ppo.py.txt"."""
    parts = base_name(path).split(".")
    count = 2 if len(parts) > 2 and ".".join(parts[-2:]).lower() in _KINDS else 1
    if len(parts) == 1:
        return parts[0], ""
    return ".".join(parts[:-count]), ".".join(parts[-count:]).lower()


def kind_of(path: str) -> Kind:
    return _KINDS.get(split_extension(path)[1], "other")


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", text.casefold())


@lru_cache(maxsize=4096)
def original_name(stem: str) -> str:
    """The same key for "q_learning", "Q-Learning (1)" and "Copy of qlearning"."""
    return "".join(words(_COPY_MARKS.sub("", stem.casefold())))


def is_expected(path: str, assignment: Assignment) -> bool:
    """Whether this is the name of a file of the handout, or of a copy of one."""
    expected = [assignment.name, *(exercise.name for exercise in assignment.exercises)]
    return original_name(split_extension(path)[0]) in map(original_name, expected)


def likeness(path: str, name: str) -> int:
    """3 for the file `name` itself, 2 for a copy of it, 1 if its name holds `name`, else 0."""
    stem = split_extension(path)[0]
    if stem == name:
        return 3
    if original_name(stem) == original_name(name):
        return 2
    return int(_spaced(name) in _spaced(stem))


@lru_cache(maxsize=4096)
def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "


def says_old(path: str) -> bool:
    return not _OLD.isdisjoint(words(path))


def says_final(path: str) -> bool:
    return not _FINAL.isdisjoint(words(path))


def numbers(path: str) -> tuple[int, ...]:
    return tuple(int(digits) for digits in re.findall(r"\d{1,20}", path))


def unused(name: str, taken: Collection[str]) -> str:
    """`name`, or else "name (2)" and so on, before the extension."""
    candidate, count = name, 1
    while candidate in taken:
        count = count + 1 if count < 9 else max(count + 1, len(taken))  # never a long search
        extension = split_extension(name)[1]
        cut = len(name) - len(extension) - bool(extension)
        candidate = f"{name[:cut]} ({count}){name[cut:]}"
    return candidate


def listed(paths: Sequence[str], most: int = 6) -> str:
    """For a message: the first few, and how many more."""
    more = f" and {len(paths) - most} more" if len(paths) > most else ""
    return ", ".join(paths[:most]) + more
