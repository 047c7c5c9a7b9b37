"""Files on disk or in archives, listed now and read later."""

import lzma
import os
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import IO

from msgspec import Struct
from msgspec.structs import replace

from grader.intake import limits
from grader.intake.limits import Refused
from grader.intake.names import readable, unused

DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(OSError, EOFError, ValueError, OverflowError, RuntimeError),
)
CLIMBS = "climbs out of its folder"
LINK = "is a link, and links are never followed"
TOO_DEEP = f"lies deeper than the limit of {limits.FOLDER_DEPTH} folders"
TOO_LARGE = f"is over the limit of {limits.FILE_MB} MB for one file"

_CLUTTER = {
    *("__MACOSX", "__pycache__", "node_modules", "site-packages", "dist-packages"),
    *("Thumbs.db", "desktop.ini", "Icon<U+000D>"),
    "simulation-report",
    "_grader",  # a handout's own support files
}
_ENVIRONMENT = {
    *("pyvenv.cfg", "conda-meta", "bin", "Scripts", "lib", "Lib", "lib64", "Library", "DLLs"),
    *("include", "Include", "share", "etc", "man", "ssl", "pkgs", "envs", "Tools"),
}
_RESULTS = {"run.json", "students", "index.html", "grades.csv", "marks.sqlite", "export"}


class File(Struct, frozen=True):
    path: str = ""  # within the submission
    size: int = 0
    location: bytes = b""  # on disk: the file itself, or the zip that holds `member`
    member: zipfile.ZipInfo | None = None
    content: bytes = b""  # where there is no location
    problem: str = ""  # why it must not be read

    def read(self) -> bytes:
        if self.problem:
            raise Refused(self.problem)
        if self.size > limits.FILE_MB * limits.MB:
            raise Refused(TOO_LARGE)
        if not self.location:
            return self.content
        try:
            with open(self.location, "rb") as stream:  # noqa: PTH123
                return read_member(stream, self.member) if self.member else stream.read()
        except DAMAGE as error:
            raise Refused(damaged(error)) from error


Tree = dict[str, "Tree | File | None"]  # None stands for clutter, which is never looked into


def damaged(error: Exception) -> str:
    return f"cannot be read ({getattr(error, 'strerror', None) or error})"


def read_member(stream: IO[bytes], member: zipfile.ZipInfo) -> bytes:
    """Read from the member's own header: `ZipFile` would first list the whole class again."""
    stream.seek(member.header_offset)
    magic, name_length, extra_length = struct.unpack("<4s22xHH", stream.read(30))
    if magic != b"PK\x03\x04":
        raise zipfile.BadZipFile("the zip is damaged")
    stream.seek(name_length + extra_length, os.SEEK_CUR)
    # Asking for a size keeps a member that lies about its own from unpacking any further.
    return zipfile.ZipExtFile(stream, "r", member).read(member.file_size + 1)


def clutter(names: Collection[str]) -> set[str]:
    """Those of one folder's names that are never a student's work."""
    found = {name for name in names if name.startswith((".", "~$")) or name in _CLUTTER}
    if "pyvenv.cfg" in names or "conda-meta" in names:  # work may sit beside an environment
        found |= _ENVIRONMENT.intersection(names)
    if "run.json" in names and "students" in names:
        found |= _RESULTS.intersection(names)
    return found


def is_by_product(tree: Tree) -> bool:
    """Whether this is only an environment or a results folder."""
    return not tree.keys().isdisjoint({"pyvenv.cfg", "run.json"}) and not any(tree.values())


def list_folder(folder: Path, ignore: Path | None = None) -> Tree:
    return _list(bytes(folder.resolve()), bytes(ignore.resolve()) if ignore else b"", 0)


def _list(folder: bytes, ignore: bytes, depth: int) -> Tree:
    children: dict[str, os.DirEntry[bytes]] = {}
    with os.scandir(folder) as listing:
        for child in sorted(listing, key=lambda child: child.name):
            if child.path != ignore:
                children[unused(readable(child.name), children)] = child
    skipped = clutter(children)
    return {
        name: None if name in skipped else _node(child, ignore, depth)
        for name, child in children.items()
    }


def _node(child: os.DirEntry[bytes], ignore: bytes, depth: int) -> Tree | File:
    try:
        if child.is_symlink():
            return File(problem=LINK)
        if child.is_file():
            return File(size=child.stat().st_size, location=child.path)
        if not child.is_dir():
            return File(problem="is not an ordinary file")
        if depth >= limits.FOLDER_DEPTH:
            return File(problem=TOO_DEEP)
        return _list(child.path, ignore, depth + 1)
    except OSError as error:
        return File(problem=damaged(error))


def flatten(tree: Tree, prefix: str = "") -> Iterator[File]:
    for name in sorted(tree):
        node = tree[name]
        if isinstance(node, File):
            yield replace(node, path=prefix + name)
        elif node:
            yield from flatten(node, f"{prefix}{name}/")
