"""The files that a worker may read: Python's libraries and what they load, less the secrets."""

import site
import sys
import sysconfig
from dataclasses import dataclass, field
from pathlib import Path

_SHARED_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_DATA = ("/etc/ld.so.cache", "/usr/share/fonts", "/usr/share/zoneinfo")


@dataclass
class Readable:
    whole: list[Path] = field(default_factory=list)  # files, and folders with all beneath them
    listed: list[Path] = field(default_factory=list)  # folders with a secret somewhere inside


def readable(secrets: list[Path]) -> Readable:
    packages = [path for path in map(Path, filter(None, sys.path)) if _holds_packages(path)]
    system = [Path(path) for path in (*_SHARED_LIBRARIES, *_DATA, f"{sys.base_prefix}/lib")]
    standard = [Path(sysconfig.get_path("stdlib"))]
    # Another interpreter's packages may hold another copy of the solutions.
    foreign = {path.resolve() for folder in system for path in folder.glob("python*/*-packages")}
    foreign -= {path.resolve() for path in packages}
    hidden = {secret.resolve() for secret in secrets} | foreign
    result = Readable()
    for path in dict.fromkeys([*packages, *standard, *system]):
        _add(result, path, hidden - set(path.resolve().parents))
    return result


def _holds_packages(path: Path) -> bool:
    """An editable install puts a whole checkout on the path; that is no library."""
    return str(path) in site.getsitepackages() or any(path.glob("*.dist-info"))


def _add(result: Readable, path: Path, hidden: set[Path]) -> None:
    real = path.resolve()
    if not path.exists() or hidden & {real, *real.parents}:
        return
    if not any(real in secret.parents for secret in hidden):
        result.whole.append(path)
    elif not path.parent.resolve().is_relative_to(real):  # a link back up would never end
        result.listed.append(path)
        for child in path.iterdir():
            _add(result, child, hidden)
