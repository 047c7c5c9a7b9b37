"""File access, through Landlock."""

import os
from pathlib import Path

from py_landlock import AccessFs, LandlockError, landlock_sys
from py_landlock.abi import ABIVersion, get_supported_fs, get_supported_net, get_supported_scope
from py_landlock.prctl import set_no_new_privs

from grader.sandbox.confinement.libraries import Readable

_READ = AccessFs.READ_FILE | AccessFs.READ_DIR
_WRITE = AccessFs.WRITE_FILE | AccessFs.TRUNCATE
_MANAGE = AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
_HARDWARE = ("/dev/urandom", "/proc/cpuinfo", "/sys/devices/system/cpu")


def abi() -> int:
    try:
        return landlock_sys.get_abi_version()
    except LandlockError:
        return 0


class Ruleset:
    """Built once in the server, because a rule per installed package takes milliseconds."""

    def __init__(self, abi: int, readable: Readable, scratch: Path) -> None:
        self._abi = ABIVersion(abi)
        handled = landlock_sys.RulesetAttr()
        handled.handled_access_fs = get_supported_fs(self._abi)
        handled.handled_access_net = get_supported_net(self._abi)
        handled.scoped = get_supported_scope(self._abi)
        self._descriptor = landlock_sys.create_ruleset(handled)
        for path in (*readable.whole, *filter(Path.exists, map(Path, _HARDWARE))):
            self._allow(path, _READ if path.is_dir() else AccessFs.READ_FILE)
        for path in readable.listed:
            self._allow(path, AccessFs.READ_DIR)
        self._allow(Path(os.devnull), AccessFs.READ_FILE | _WRITE)
        self._allow(scratch, _READ | _WRITE | _MANAGE | AccessFs.REFER)

    def enforce(self) -> tuple[str, ...]:
        set_no_new_privs()
        landlock_sys.restrict_self(self._descriptor, None)
        os.close(self._descriptor)
        return (f"Landlock ABI {self._abi}",)

    def _allow(self, path: Path, access: AccessFs) -> None:
        rule = landlock_sys.PathBeneathAttr()
        rule.allowed_access = access & get_supported_fs(self._abi)
        rule.parent_fd = os.open(path, os.O_PATH)
        try:
            landlock_sys.add_rule(self._descriptor, rule)
        finally:
            os.close(rule.parent_fd)
