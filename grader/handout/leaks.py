"""Searches a built handout for the assignment's secrets. It guards against accidents only."""

import ast
import base64
import bz2
import codecs
import contextlib
import gzip
import html
import io
import lzma
import re
import urllib.parse
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.assignment import Assignment
from grader.errors import InputError
from grader.handout.folder import Handout
from grader.handout.recording import RecordedKey
from grader.loading.statements import defined_name

_PRIVATE_FOLDERS = "checks/hidden", "checks/mistakes", "checks/alternatives", "simulations/hidden"
_SHORTEST = 12  # characters of a secret; a shorter one turns up by chance
_SHORTEST_IN_ENGINE = 30
_SHORTEST_LINE = 50  # one line of a solution
_LAYERS = 3  # encodings inside each other
_TEXT = re.compile(rb"(?:[\s!-~]|[\xc2-\xf4][\x80-\xbf]{1,3}){%d,}+" % _SHORTEST)
_ENCODED = re.compile(r"(?:[\w+/-]{20,}+\s?)++(?:[\w+/-]+(?==|$))?", re.ASCII | re.MULTILINE)
_COMPRESSIONS: tuple[Callable[[bytes], bytes], ...] = (
    zlib.decompress,
    gzip.decompress,
    bz2.decompress,
    lzma.decompress,
)


@dataclass(frozen=True)
class Secret:
    what: str
    text: str


def require_no_leak(assignment: Assignment, handout: Handout) -> None:
    key = RecordedKey(handout.recording)
    for question in assignment.questions:
        if question.kind in ("answer", "choice") and any(key.recorded(question).tape.values()):
            raise InputError(f"a check of {question.id} would put its answer in the handout.")
    secrets = {_squashed(secret.text.encode()): secret for secret in secrets_of(assignment)}
    for file in sorted(path for path in handout.root.rglob("*") if path.is_file()):
        in_engine = file.is_relative_to(handout.support / "grader")
        shortest = _SHORTEST_IN_ENGINE if in_engine else _SHORTEST
        text = _searchable(file)
        for wanted, secret in secrets.items():
            if len(wanted) >= shortest and wanted in text:
                raise InputError(
                    f"{file.relative_to(handout.root)} in the handout would give away "
                    f"{secret.what}: {' '.join(secret.text.split())[:60]!r}. Nothing was written."
                )


def secrets_of(assignment: Assignment) -> Iterator[Secret]:
    for exercise in assignment.exercises:
        source = (assignment.folder / f"{exercise.name}.py").read_text(encoding="utf-8-sig")
        for node in ast.parse(source).body:
            name = defined_name(node)
            if isinstance(node, ast.FunctionDef) and name not in exercise.given:
                lines = [text for text in _code(source, node) if len(text) >= _SHORTEST_LINE]
                for text in (*_bodies(source, node), *lines):
                    yield Secret(f"the solution of {name}", text)
    for question in assignment.questions:
        yield from (Secret(f"the rubric of {question.name}", i.text) for i in question.rubric)
        if question.kind == "function":
            continue
        value = getattr(assignment.module(question.exercise), question.name)
        texts = [f"{question.name}={value!r}", *re.split(r"(?<=\.)\s(?=[A-Z])", str(value))]
        yield from (Secret(f"the answer to {question.name}", text) for text in texts)
    for private in _PRIVATE_FOLDERS:
        for file in sorted((assignment.folder / private).rglob("*.py")):
            source = file.read_text(encoding="utf-8-sig")
            for node in ast.parse(source).body:
                if isinstance(node, ast.FunctionDef):
                    what = f"{node.name} of {private}"
                    yield from (Secret(what, text) for text in _bodies(source, node))


def _statements(function: ast.FunctionDef) -> list[ast.stmt]:
    return function.body[bool(ast.get_docstring(function)) :]


def _code(source: str, function: ast.FunctionDef) -> list[str]:
    lines = source.split("\n")
    return ["\n".join(lines[s.lineno - 1 : s.end_lineno]).strip() for s in _statements(function)]


def _bodies(source: str, function: ast.FunctionDef) -> set[str]:
    """As it is written, and as a formatter would leave it."""
    return {"\n".join(_code(source, function)), "\n".join(map(ast.unparse, _statements(function)))}


def _searchable(file: Path) -> bytes:
    return b"\n".join({_squashed(each) for each in _readings(file.read_bytes(), _LAYERS)})


def _squashed(text: bytes) -> bytes:
    """Without layout, quotes or escapes, which depend on the kind of file."""
    return re.sub(rb"\\+[nrt]?", b"", text).translate(None, b" \t\r\n'\"#")


def _readings(content: bytes, layers: int) -> Iterator[bytes]:
    # Without NULs, UTF-16 reads as ASCII. Most of a recording is numbers, and drops out here.
    stretches = dict.fromkeys(_TEXT.findall(content.replace(b"\0", b"")))
    text = b"\n".join(stretches).decode(errors="ignore")
    yield text.encode()
    yield codecs.encode(text, "rot13").encode()
    yield html.unescape(urllib.parse.unquote(text)).encode()
    yield re.sub(r"\\(?:x(\w\w)|u(\w{4}))", _character, text).encode(errors="replace")
    if layers:
        for inner in (*_unpacked(content), *_decoded(text)):
            yield from _readings(inner, layers - 1)


def _character(escape: re.Match[str]) -> str:
    with contextlib.suppress(ValueError):
        return chr(int(escape[1] or escape[2], 16))
    return escape[0]


def _unpacked(content: bytes) -> Iterator[bytes]:
    if content.startswith(b"PK\x03\x04"):
        with (
            contextlib.suppress(zipfile.BadZipFile),
            zipfile.ZipFile(io.BytesIO(content)) as zipped,
        ):
            yield from map(zipped.read, zipped.namelist())
    for decompress in _COMPRESSIONS:
        with contextlib.suppress(zlib.error, lzma.LZMAError, OSError, EOFError, ValueError):
            yield decompress(content)


def _decoded(text: str) -> Iterator[bytes]:
    """Whatever in `text` reads as hexadecimal or base 64, on one line or on several."""
    for run in {"".join(found.split()) for found in _ENCODED.findall(text)}:
        with contextlib.suppress(ValueError):
            yield bytes.fromhex(run)
        with contextlib.suppress(ValueError):
            yield base64.b64decode(f"{run}==", altchars=b"-_")
