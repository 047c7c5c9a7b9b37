"""File access for root without Landlock: an unprivileged user, in a root of libraries alone.

Another user alone would not do, since solutions and submissions are usually world-readable. Hard
links fill the new root, because a container's root may not mount anything.
"""

import contextlib
import os
import shutil
import stat
import sys
from collections.abc import Iterable
from pathlib import Path

_FIRST_USER = 60_000
_NEEDED_CAPABILITIES = (0, 6, 7, 18)  # chown, setgid, setuid, chroot


def available() -> bool:
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return all(int(status["CapEff"], 16) >> bit & 1 for bit in _NEEDED_CAPABILITIES)


def build(root: Path, readable: Iterable[Path]) -> None:
    os.umask(0o022)
    python = [Path(entry) for entry in sys.path]
    for path in readable:
        is_python = any(path.is_relative_to(entry) for entry in python)
        for file in _files(path) if is_python else _shared_objects(path):
            _place(file, root / file.relative_to("/"))
    (root / "dev").mkdir()
    with contextlib.suppress(PermissionError):
        os.mknod(root / "dev/null", stat.S_IFCHR, os.makedev(1, 3))
        (root / "dev/null").chmod(0o666)
    root.chmod(0o711)


def enter(root: Path, scratch: Path, slot: int) -> tuple[str, ...]:
    user = _FIRST_USER + slot  # one each, so that workers cannot open each other's scratch folders
    os.chown(scratch, user, user)
    os.chroot(root)
    os.chdir("/" / scratch.relative_to(root))
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
    return "unprivileged user", "chroot"


def _files(path: Path) -> Iterable[Path]:
    if not path.is_dir():
        return [path]
    return (Path(folder, name) for folder, _, names in os.walk(path) for name in names)


def _shared_objects(path: Path) -> Iterable[Path]:
    """System folders can hold gigabytes; a compiled module needs only the shared objects."""
    if not path.is_dir():
        return [path]
    return [*path.glob("*.so*"), *path.glob("*-linux-*/*.so*")]


def _place(file: Path, target: Path) -> None:
    if target.exists() or not file.is_file():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        target.hardlink_to(file.resolve())
    except OSError:  # another file system
        shutil.copy2(file, target)
