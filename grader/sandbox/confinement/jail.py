"""File access for root without Landlock: an unprivileged user, in a root of libraries alone.

Another user alone would not do, since solutions and submissions are usually world-readable. Hard
links fill the new root, because a container's root may not mount anything.
"""

import contextlib
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

_FIRST_USER = 60_000
_NEVER_IMPORTED = {"include", "test", "tests"}
_NEEDED_CAPABILITIES = (0, 6, 7, 18)  # chown, setgid, setuid, chroot


def available() -> bool:
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return all(int(status["CapEff"], 16) >> bit & 1 for bit in _NEEDED_CAPABILITIES)


def build(root: Path, readable: Iterable[Path]) -> None:
    os.umask(0o022)
    python = [Path(entry) for entry in sys.path]
    for path in readable:
        is_python = any(path.is_relative_to(entry) for entry in python)
        for folder, names in _python_files(path) if is_python else _shared_objects(path):
            _place(folder, names, root)
    (root / "dev").mkdir()
    with contextlib.suppress(PermissionError):
        os.mknod(root / "dev/null", stat.S_IFCHR, os.makedev(1, 3))
        (root / "dev/null").chmod(0o666)
    root.chmod(0o711)


def enter(root: Path, scratch: Path, slot: int) -> tuple[str, ...]:
    user = _FIRST_USER + slot  # one each, so that workers cannot open each other's scratch folders
    os.chown(scratch, user, user)
    os.chroot(root)
    os.chdir("/")
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
    return "unprivileged user", "chroot"


def _python_files(path: Path) -> Iterator[tuple[Path, list[str]]]:
    if path.is_file():
        yield path.parent, [path.name]
    for folder, inner, names in os.walk(path):
        inner[:] = set(inner) - _NEVER_IMPORTED
        yield Path(folder), names


def _shared_objects(path: Path) -> Iterator[tuple[Path, list[str]]]:
    """System folders can hold gigabytes; a compiled module needs only the shared objects."""
    if path.is_file():
        yield path.parent, [path.name]
    for folder in (path, *path.glob("*-linux-*")):
        if names := [file.name for file in folder.glob("*.so*") if file.is_file()]:
            yield folder, names


def _place(folder: Path, names: list[str], root: Path) -> None:
    inside = root / folder.relative_to("/")
    inside.mkdir(parents=True, exist_ok=True)
    for name in names:
        source, target = f"{folder}/{name}", f"{inside}/{name}"
        try:
            os.link(os.path.realpath(source) if Path(source).is_symlink() else source, target)
        except (FileExistsError, FileNotFoundError):  # placed already, or a link to nothing
            continue
        except OSError:  # another file system
            shutil.copy2(source, target)
