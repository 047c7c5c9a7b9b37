"""Two ways to get a worker: fork one from a warm server, or spawn one where there is no fork."""

import contextlib
import os
import secrets
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import msgspec

import grader
from grader.sandbox.confinement import Plan
from grader.sandbox.protocol import Channel, OversizedError, Setup, frame
from grader.threads import ONE_CPU_THREAD

_MESSAGE_SIZE = 1 << 14
_INHERITED = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "TMPDIR")


class SandboxError(Exception):
    """A worker could not be started. That is our fault, never the student's."""


@dataclass(frozen=True)
class Process:
    pid: int
    connection: socket.socket
    scratch: Path
    end: Callable[[], int]  # kills it, and returns its exit status


class Launcher(Protocol):
    @property
    def setup(self) -> Setup: ...

    def launch(self, slow_modules: Sequence[str]) -> Process: ...


@dataclass(frozen=True)
class ForkLauncher:
    """A judge's own pair of server clones: a lean one, and one that holds slow modules."""

    setup: Setup
    lean: socket.socket
    laden: socket.socket

    def launch(self, slow_modules: Sequence[str]) -> Process:
        control = self.laden if slow_modules else self.lean
        ours, theirs = socket.socketpair()
        with theirs:
            pid, scratch = _request(control, slow_modules, [theirs.fileno()])
        return Process(pid, ours, Path(scratch), lambda: int(_request(control, None, [])))


def _request(control: socket.socket, message: object, descriptors: list[int]) -> Any:
    try:
        socket.send_fds(control, [msgspec.msgpack.encode(message)], descriptors)
        return msgspec.msgpack.decode(control.recv(_MESSAGE_SIZE))
    except (OSError, msgspec.DecodeError) as error:
        raise SandboxError("the fork server has stopped") from error


@dataclass(frozen=True)
class SpawnLauncher:
    setup: Setup

    def launch(self, slow_modules: Sequence[str]) -> Process:
        scratch = tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True)
        token = secrets.token_hex()
        streams = None if self.setup.debug else subprocess.DEVNULL
        with socket.create_server(("127.0.0.1", 0)) as listener:
            call_back = {"GRADER_CALL_BACK": f"{listener.getsockname()[1]} {token}"}
            child = subprocess.Popen(
                _python("grader.sandbox.worker"),
                env=os.environ | _environment() | call_back,
                cwd=scratch.name,
                stdin=streams,
                stdout=streams,
                stderr=streams,
            )
            connection = _accept(listener, child, token)
        connection.sendall(frame(self.setup))

        def end() -> int:
            child.kill()
            with scratch:
                return child.wait()

        return Process(child.pid, connection, Path(scratch.name), end)


def _accept(listener: socket.socket, child: subprocess.Popen[bytes], token: str) -> socket.socket:
    listener.settimeout(0.1)
    while child.poll() is None:
        with contextlib.suppress(TimeoutError, EOFError, OversizedError):
            connection, _ = listener.accept()
            if Channel(connection).receive(limit=256) == msgspec.msgpack.encode(token):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                return connection
    raise SandboxError(f"the worker ended at once, with status {child.returncode}")


def can_fork() -> bool:
    """GRADER_START=spawn selects, on Linux too, the path that Windows and macOS take."""
    return sys.platform == "linux" and os.environ.get("GRADER_START") != "spawn"


@contextlib.contextmanager
def launchers(setup: Setup, plan: Plan, count: int = 1) -> Iterator[list[Launcher]]:
    """One launcher for each of `count` judges. Returns at once, while the server warms up."""
    if plan.files == "unconfined" and (setup.debug or not can_fork()):
        yield [SpawnLauncher(setup)] * count
        return
    pairs = [socket.socketpair(type=socket.SOCK_SEQPACKET) for _ in range(2 * count)]
    descriptors = [theirs.fileno() for _, theirs in pairs]
    with tempfile.TemporaryFile() as instructions:
        instructions.write(msgspec.msgpack.encode((setup, plan)))
        instructions.seek(0)
        server = subprocess.Popen(
            [*_python("grader.sandbox.server"), *map(str, descriptors)],
            env=_environment(),
            stdin=instructions,
            stdout=subprocess.DEVNULL,
            pass_fds=descriptors,
            start_new_session=True,  # so that it survives Ctrl-C long enough to clean up
        )
    for _, theirs in pairs:
        theirs.close()
    ours = [end for end, _ in pairs]
    try:
        yield [ForkLauncher(setup, *ours[2 * judge : 2 * judge + 2]) for judge in range(count)]
    finally:
        for end in ours:
            end.shutdown(socket.SHUT_RDWR)  # also ends the copies that forked judges hold
            end.close()
        server.wait()


def _python(module: str) -> list[str]:
    """Starts `module` on this copy of the engine, and never on the folder of a student's files."""
    engine = Path(grader.__file__).parent.parent
    libraries = [entry for entry in sys.path if entry and any(Path(entry).glob("*.dist-info"))]
    extend_path = f"sys.path.insert(0, {str(engine)!r}); sys.path += {libraries!r}"
    return [
        sys.executable,
        "-P",
        "-c",
        f"import sys; {extend_path}; import {module} as m; m.main()",
    ]


def _environment() -> dict[str, str]:
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    fixed = {
        "MPLBACKEND": "agg",
        "PYTHONHASHSEED": "0",
        "PYTHONUNBUFFERED": "1",  # a debugged worker is killed, with no chance to flush its prints
        "PYTHONUTF8": "1",
    }
    return inherited | fixed | ONE_CPU_THREAD
