"""The messages between a judge and a worker, and the channel that carries them."""

import socket
import struct
from collections.abc import Callable

import msgspec
from msgspec import Struct

from grader.assignment import Limits
from grader.loading.problems import Problem
from grader.loading.script import Definition
from grader.submission import Location, Source

_LENGTH = struct.Struct("<I")


class Setup(Struct, frozen=True):
    """All that a server or a spawned worker is told. It holds no answer and no seed."""

    limits: Limits
    packages: tuple[str, ...]
    probes: dict[str, str]  # dotted module name -> source text, imported before any student code
    debug: bool = False  # share the terminal and set no time limit


class _Message(Struct, frozen=True, array_like=True, tag=True):
    pass


class Start(_Message, frozen=True):
    sources: tuple[Source, ...]
    homes: dict[str, str]
    data: dict[str, bytes]
    fatal: list[tuple[Location, Problem]]  # statements that hung or crashed an earlier worker


class Load(_Message, frozen=True):
    path: str


class Batch(Struct, frozen=True, array_like=True):
    probe: str | None  # "module:function"
    cases: list[bytes]


class Ask(_Message, frozen=True):
    """Call an answer on each case; without batches, send its value.

    A probe is given the answer itself for one name, and a namespace of them for a list of names.
    """

    name: str | list[str]
    batches: list[Batch]


class Ready(_Message, frozen=True):
    """The first reply, sent before any student code has run."""

    protections: tuple[str, ...]


class Running(_Message, frozen=True):
    """The top-level statement now running, so that a hang or crash can be charged to it."""

    statement: Location | None


class Needs(_Message, frozen=True):
    """A request to start again from a server that has imported this slow library module."""

    module: str


class Loaded(_Message, frozen=True):
    definitions: dict[str, Definition]


class Answered(_Message, frozen=True):
    outcomes: bytes  # an encoded list of `Outcome`, left whole so that the judge can hash it
    spoiled: bool  # the worker should serve no further question


Request = Start | Load | Ask
Reply = Ready | Running | Needs | Loaded | Answered


class OversizedError(Exception):
    """A message announced more bytes than the receiver accepts."""


def frame(message: object) -> bytes:
    body = msgspec.msgpack.encode(message)
    return _LENGTH.pack(len(body)) + body


class Channel:
    """Length-prefixed messages. `on_wait` runs between reads, and may raise to end the wait."""

    def __init__(self, connection: socket.socket, on_wait: Callable[[], None] = lambda: None):
        self.connection = connection
        self._on_wait = on_wait
        self._buffer = bytearray()

    def send(self, framed: bytes) -> None:
        rest = memoryview(framed)
        while rest:
            try:
                rest = rest[self.connection.send(rest) :]
            except TimeoutError:
                self._on_wait()

    def receive(self, limit: float = float("inf")) -> bytes:
        (length,) = _LENGTH.unpack(self._take(_LENGTH.size))
        if length > limit:
            raise OversizedError
        return self._take(length)

    def _take(self, count: int) -> bytes:
        while len(self._buffer) < count:
            self._on_wait()
            try:
                chunk = self.connection.recv(1 << 16)
            except TimeoutError:
                continue
            if not chunk:
                raise EOFError
            self._buffer += chunk
        taken = bytes(self._buffer[:count])
        del self._buffer[:count]
        return taken
