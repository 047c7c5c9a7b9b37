"""Zip and tar files as trees. Nothing is ever unpacked to disk."""

import io
import re
import stat
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from grader.intake import limits
from grader.intake.files import (
    CLIMBS,
    DAMAGE,
    LINK,
    TOO_DEEP,
    TOO_LARGE,
    File,
    Tree,
    clutter,
    damaged,
    flatten,
    read_member,
)
from grader.intake.limits import Budget, Refused
from grader.intake.names import kind_of, readable, unused

_Listing = Iterable[tuple[str, File | None]]  # None for a folder
_TOO_MANY = f"is over the limit of {limits.ARCHIVE_ENTRIES:,} entries for one archive"
_ZIP_ENTRY = b"PK\x01\x02"
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1


def list_archive(path: Path) -> Tree:
    """A whole download. A zip's files stay where they are until they are read."""
    with path.open("rb") as stream, _refusing_damage():
        if _is_zip(stream):
            return _tree(_zip_listing(stream, bytes(path.resolve())))
        return _tree(_tar_listing(stream, Budget(limits.TAR_DOWNLOAD_MB)))


def unpack(content: bytes, budget: Budget) -> list[File]:
    """One student's archive, in memory."""
    stream = io.BytesIO(content)
    with _refusing_damage():
        if not _is_zip(stream):
            return list(flatten(_tree(_tar_listing(stream, budget))))
        if content.count(_ZIP_ENTRY) > limits.ARCHIVE_ENTRIES:
            raise Refused(_TOO_MANY)
        files = list(flatten(_tree(_zip_listing(stream))))
    budget.spend(sum(file.size for file in files))
    return [_load(file, stream) for file in files]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Refused(damaged(error)) from error


def _is_zip(stream: IO[bytes]) -> bool:
    start = stream.read(2)
    stream.seek(0)
    return start == b"PK"


def _is_wanted(path: str, size: int) -> bool:
    """Only these are worth unpacking; a small file of any name may turn out to be a script."""
    return kind_of(path) in ("code", "archive", "pdf") or size <= limits.DATA_FILE_MB * limits.MB


def _load(file: File, stream: IO[bytes]) -> File:
    if file.problem or not file.member or not _is_wanted(file.path, file.size):
        return file
    if file.size > limits.FILE_MB * limits.MB:
        return replace(file, problem=TOO_LARGE)
    try:
        return replace(file, content=read_member(stream, file.member))
    except DAMAGE as error:
        return replace(file, problem=damaged(error))


def _zip_listing(stream: IO[bytes], location: bytes = b"") -> _Listing:
    with zipfile.ZipFile(stream) as archive:
        members = archive.infolist()
    for member in members:
        # macOS writes UTF-8 names without saying so.
        encoding = "utf-8" if member.flag_bits & _UTF8_NAME else "cp437"
        name = readable(member.filename.encode(encoding, "replace"), "cp437")
        if name.endswith(("/", "\\")):
            yield name, None
        else:
            problem = _zip_problem(member)
            yield name, File("", member.file_size, location, member, problem=problem)


def _zip_problem(member: zipfile.ZipInfo) -> str:
    if stat.S_ISLNK(member.external_attr >> 16):
        return LINK
    if member.flag_bits & _ENCRYPTED:
        return "is locked with a password"
    # Python unpacks the rarer methods without any bound on their size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is packed by an unusual method; an ordinary (deflate) zip is needed"
    return ""


def _tar_listing(stream: IO[bytes], budget: Budget) -> _Listing:
    try:
        archive = tarfile.open(fileobj=stream, encoding="latin-1")  # noqa: SIM115
    except tarfile.ReadError:
        raise Refused("is not a zip or tar file, or is damaged") from None
    with archive:
        for count, member in enumerate(archive):
            if count >= limits.ARCHIVE_ENTRIES:
                raise Refused(_TOO_MANY)
            budget.spend(max(member.size, 0))  # even skipping a member means unpacking it
            encoding = "utf-8" if "path" in member.pax_headers else "latin-1"
            name = readable(member.name.encode(encoding, "replace"))
            yield name, None if member.isdir() else _tar_file(archive, member)


def _tar_file(archive: tarfile.TarFile, member: tarfile.TarInfo) -> File:
    if not member.isfile():
        return File(problem=LINK if member.issym() or member.islnk() else "is not an ordinary file")
    wanted = _is_wanted(member.name, member.size) and member.size <= limits.FILE_MB * limits.MB
    stream = archive.extractfile(member) if wanted else None
    return File(size=member.size, content=stream.read() if stream else b"")


def _tree(listing: _Listing) -> Tree:
    root: Tree = {}
    for name, file in listing:
        parts, problem = _place(name)
        if file and parts:
            folder = _folder(root, parts[:-1])
            folder[unused(parts[-1], folder)] = File(problem=problem) if problem else file
        elif not problem:
            _folder(root, parts)
    _mark_clutter(root)
    return root


def _place(name: str) -> tuple[list[str], str]:
    """Where an entry goes, and what is wrong with it. A bad one stays in its first folder."""
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
    shown = f"'{name[:80]}'"
    if re.match(r"[/\\]|[A-Za-z]:[/\\]", name) and parts:
        return [shown], CLIMBS
    if ".." in parts:
        problem = CLIMBS
    elif len(parts) > limits.FOLDER_DEPTH:
        problem = TOO_DEEP
    elif any(len(part.encode()) > limits.NAME_BYTES for part in parts):
        problem = f"has a name over the limit of {limits.NAME_BYTES} bytes"
    else:
        return parts, ""
    inside = len(parts) > 1 and parts[0] != ".." and len(parts[0]) <= limits.NAME_BYTES
    return [parts[0], shown] if inside else [shown], problem


def _folder(tree: Tree, parts: list[str]) -> Tree:
    for part in parts:
        child = tree.setdefault(part, {})
        if not isinstance(child, dict):  # a file of the same name gives way
            tree[unused(part, tree)] = child
            child = tree[part] = {}
        tree = child
    return tree


def _mark_clutter(tree: Tree) -> None:
    tree.update(dict.fromkeys(clutter(tree)))
    for node in tree.values():
        if isinstance(node, dict):
            _mark_clutter(node)
