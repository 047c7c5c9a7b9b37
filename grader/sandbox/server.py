"""The fork server. It imports the libraries once, then forks a worker whenever a judge asks.

Each control socket is served by a clone of its own, with its own scratch folder. When a socket
closes, however its judge ended, the clone kills its worker and removes what it made.
"""

import contextlib
import gc
import os
import shutil
import signal
import socket
import sys
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import msgspec

from grader.sandbox import warming, worker
from grader.sandbox.confinement import Confinement, Plan, settle_in
from grader.sandbox.protocol import Channel, Setup

_MESSAGE_SIZE = 1 << 14


def main() -> NoReturn:
    controls = [socket.socket(fileno=int(number)) for number in sys.argv[1:]]
    setup, plan = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=tuple[Setup, Plan])
    with tempfile.TemporaryDirectory(prefix="grader-") as folder:
        root = Path(folder)
        settle_in(Path(tempfile.mkdtemp(dir=root)))  # not a scratch folder: no student writes here
        gc.disable()
        worker.prepare(setup)
        warming.warm_up()
        confinement = Confinement(plan, setup.limits, root)
        warming.use_huge_pages()
        for slot, control in enumerate(controls):
            _fork(_Clone(control, slot, controls, setup, confinement).serve)
        for control in controls:
            control.close()
        for _ in controls:
            os.wait()
    os._exit(0)


class _Clone:
    def __init__(
        self,
        control: socket.socket,
        slot: int,
        controls: list[socket.socket],
        setup: Setup,
        confinement: Confinement,
    ) -> None:
        self._control, self._slot, self._setup = control, slot, setup
        self._others = [other for other in controls if other is not control]
        self._confinement = confinement
        self._imported: list[str] = []

    def serve(self) -> None:
        for other in self._others:
            other.close()
        self._cell = self._confinement.cell(self._slot)
        with contextlib.suppress(ConnectionError):
            while self._serve_one_worker():
                _empty(self._cell.scratch)
        _empty(self._cell.scratch)

    def _serve_one_worker(self) -> bool:
        request, descriptors, _, _ = socket.recv_fds(self._control, _MESSAGE_SIZE, 1)
        if not descriptors:
            return False
        for name in msgspec.msgpack.decode(request, type=list[str]):
            if name in warming.SLOW_MODULES and name not in self._imported:
                warming.import_slow_module(name)
                self._imported.append(name)
        gc.freeze()  # a collection in the worker would copy every page that holds an object
        with socket.socket(fileno=descriptors[0]) as connection:
            pid = _fork(lambda: self._become_worker(connection))
        try:
            self._control.send(msgspec.msgpack.encode((pid, str(self._cell.scratch))))
            self._control.recv(1)
        finally:
            os.kill(pid, signal.SIGKILL)
            _, status = os.waitpid(pid, 0)
        self._control.send(msgspec.msgpack.encode(os.waitstatus_to_exitcode(status)))
        return True

    def _become_worker(self, connection: socket.socket) -> None:
        self._control.close()
        connection.setblocking(True)
        with Path(os.devnull).open("r+b", buffering=0) as nowhere:
            protections = self._cell.enter()
            for standard_stream in range(3):
                os.dup2(nowhere.fileno(), standard_stream)
        gc.enable()
        channel = Channel(connection)
        sys.meta_path.insert(0, warming.AskForSlowModules(channel, self._imported))
        worker.Worker(channel, self._setup).serve(protections)


def _fork(child: Callable[[], None]) -> int:
    if pid := os.fork():
        return pid
    try:
        child()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def _empty(scratch: Path) -> None:
    """Without recursion or long paths, since a student chooses the depth and the modes."""
    lifted = 0
    while entries := list(scratch.iterdir()):
        for entry in entries:
            if entry.is_symlink() or not entry.is_dir():
                entry.unlink()
                continue
            entry.chmod(0o700)
            for child in entry.iterdir():
                if child.is_dir() and not child.is_symlink():
                    child.chmod(0o700)
                    lifted += 1
                    child.rename(scratch / f"{os.urandom(8).hex()}-{lifted}")
            shutil.rmtree(entry)
