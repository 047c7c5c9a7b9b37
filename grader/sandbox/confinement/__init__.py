"""What keeps a worker away from the machine and the answers. See docs/confinement.md.

A judge draws up a `Plan`. The server prepares a `Confinement` from it once, and each worker enters
its `Cell` with a handful of system calls, before any student code runs.
"""

import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import psutil
from msgspec import Struct

from grader.assignment import Limits
from grader.errors import InputError
from grader.sandbox.confinement import jail, libraries, syscalls

_MB = 1 << 20
_OPEN_FILES = 64


class Plan(Struct, frozen=True):
    files: Literal["landlock", "jail", "unconfined"] = "unconfined"
    landlock_abi: int = 0
    secrets: tuple[str, ...] = ()  # unreadable even where they lie among the libraries


def best_plan(secrets: Iterable[Path]) -> Plan:
    """The strongest confinement that this machine offers, which may be none."""
    if sys.platform != "linux" or not syscalls.available():
        return Plan()
    from grader.sandbox.confinement import landlock

    paths = tuple(str(path.resolve()) for path in secrets)
    # Lets tests, and an administrator, see how an older kernel would do. 0 means no Landlock.
    abi = min(landlock.abi(), int(os.environ.get("GRADER_LANDLOCK_ABI", sys.maxsize)))
    if abi:
        return Plan("landlock", abi, paths)
    return Plan("jail", 0, paths) if jail.available() else Plan()


def required_plan(secrets: Iterable[Path]) -> Plan:
    plan = best_plan(secrets)
    if plan.files == "unconfined":
        raise InputError(
            "student code cannot be confined here: that takes Linux with libseccomp, and either "
            "Landlock or root. Grade inside a Linux container, or pass --trust-submissions "
            "to run the code with all your own rights."
        )
    return plan


def settle_in(folder: Path) -> None:
    """Make `folder` the place where this process and its libraries keep their files."""
    os.chdir(folder)
    for variable in ("HOME", "TMPDIR", "MPLCONFIGDIR", "TORCHINDUCTOR_CACHE_DIR"):
        os.environ[variable] = tempfile.tempdir = str(folder)


class Confinement:
    def __init__(self, plan: Plan, limits: Limits, root: Path) -> None:
        self.plan, self.limits, self.root = plan, limits, root
        if plan.files != "unconfined":
            self.filter = syscalls.Filter()
            self.readable = libraries.readable([root, *map(Path, plan.secrets)])
        if plan.files == "jail":
            jail.build(root, self.readable.whole)

    def cell(self, slot: int) -> "Cell":
        return Cell(self, slot)


class Cell:
    """A scratch folder and the rules around it, used by one worker at a time."""

    def __init__(self, confinement: Confinement, slot: int) -> None:
        self._confinement, self._slot = confinement, slot
        self._server = psutil.Process()
        self.scratch = confinement.root / f"scratch-{slot}"
        self.scratch.mkdir(mode=0o700)
        if confinement.plan.files == "landlock":
            from grader.sandbox.confinement.landlock import Ruleset

            abi = confinement.plan.landlock_abi
            self._ruleset = Ruleset(abi, confinement.readable, self.scratch)

    def enter(self) -> tuple[str, ...]:
        """Confine this process for good. Returns the protections applied; any failure raises."""
        plan = self._confinement.plan
        applied = self._limit_resources()
        if plan.files == "jail":
            applied += jail.enter(self._confinement.root, self.scratch, self._slot)
        settle_in(Path("/", self.scratch.name) if plan.files == "jail" else self.scratch)
        syscalls.die_with_parent(self._server.pid)
        if plan.files == "landlock":
            applied += self._ruleset.enforce()
        if plan.files != "unconfined":
            applied += self._confinement.filter.enforce()
        return applied

    def _limit_resources(self) -> tuple[str, ...]:
        if sys.platform != "linux":
            return ()
        import resource

        limits = self._confinement.limits
        for kind, limit in (
            (resource.RLIMIT_DATA, self._server.memory_info().data + limits.memory_mb * _MB),
            (resource.RLIMIT_FSIZE, limits.scratch_mb * _MB),
            (resource.RLIMIT_NOFILE, _OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ):
            _, ceiling = resource.getrlimit(kind)
            value = int(limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling))
            resource.setrlimit(kind, (value, value))
        return ("resource limits",)
