"""The judge's hold on one submission: it starts a worker, and replaces it after any mishap."""

import contextlib
import signal
from collections.abc import Collection
from typing import Self, TypeVar

import msgspec

from grader.loading.problems import Problem
from grader.loading.script import Definition
from grader.sandbox import meter, warming, wire
from grader.sandbox.calls import Outcome
from grader.sandbox.launchers import Launcher, Process, SandboxError
from grader.sandbox.meter import Meter, Mishap
from grader.sandbox.protocol import (
    Answered,
    Ask,
    Channel,
    Load,
    Loaded,
    Needs,
    OversizedError,
    Ready,
    Reply,
    Running,
    Start,
    frame,
)
from grader.submission import Location, Submission

_R = TypeVar("_R", Loaded, Answered)
_REPLIES = msgspec.msgpack.Decoder(Reply)
_OUTCOMES = msgspec.msgpack.Decoder(list[Outcome])
_UNDECODABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
JUNK = Problem("error", "It wrote to the grader's own channel, so its results cannot be read.")


class _StartAgain(Exception):
    """A fresh worker can do better: it has a slow module ready, or skips a fatal statement."""


def read_outcomes(encoded: bytes) -> list[Outcome]:
    try:
        return _OUTCOMES.decode(encoded) or [Outcome(problem=JUNK)]
    except _UNDECODABLE:
        return [Outcome(problem=JUNK)]


class Session:
    def __init__(self, launcher: Launcher, submission: Submission, names: Collection[str]) -> None:
        """Only what the questions in `names` need will be loaded."""
        self._launcher, self._submission = launcher, submission
        self._limits = launcher.setup.limits
        self._homes = {name: path for name, path in submission.homes.items() if name in names}
        self._meter = Meter(self._limits, len(names))
        self._process: Process | None = None
        self._loaded: set[str] = set()
        self._definitions: dict[str, Definition] = {}
        self._fatal: dict[Location, Problem] = {}
        self._slow_modules: list[str] = []
        self.protections: tuple[str, ...] = ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def definition(self, name: str) -> Definition:
        """Where `name` is defined, or the problem that keeps it from being used."""
        if name not in self._homes:
            return Definition(problem=Problem("missing", f"No file defines `{name}`."))
        if name not in self._definitions:
            try:
                self._persist([name], None)
            except Mishap as mishap:
                self._record(self._homes[name], {}, mishap.problem)
        return self._definitions[name]

    def ask(self, names: Collection[str], framed_ask: bytes) -> bytes:
        """The encoded outcomes of an `Ask` about `names`. A mishap is a single outcome."""
        try:
            return self._persist(names, framed_ask)
        except Mishap as mishap:
            return msgspec.msgpack.encode([Outcome(problem=mishap.problem)])

    def value(self, name: str) -> bytes:
        """The encoded outcome that holds the value of a variable."""
        if (literal := self.definition(name).literal) is not None:
            return msgspec.msgpack.encode([Outcome(wire.encode(literal))])
        return self.ask([name], frame(Ask(name, [])))

    def _persist(self, names: Collection[str], framed_ask: bytes | None) -> bytes:
        while True:
            with contextlib.suppress(_StartAgain):
                self._start()
                for name in names:
                    self._load(self._homes[name])
                if framed_ask is None:
                    return b""
                answered = self._exchange(framed_ask, Answered)
                if answered.spoiled:
                    self._stop()
                return answered.outcomes

    def _load(self, path: str) -> None:
        if path not in self._loaded:
            self._record(path, self._exchange(frame(Load(path)), Loaded).definitions, JUNK)
            self._loaded.add(path)

    def _record(self, path: str, found: dict[str, Definition], otherwise: Problem) -> None:
        for name, home in self._homes.items():
            if home == path:
                self._definitions[name] = found.get(name) or Definition(problem=otherwise)

    def _start(self) -> None:
        if self._process:
            return
        self._process = process = self._launcher.launch(self._slow_modules)
        work = self._submission
        start = Start(work.sources, self._homes, work.data, list(self._fatal.items()))
        try:
            process.connection.sendall(frame(start))
            first = Channel(process.connection).receive()
        except (EOFError, OSError) as error:
            self._stop()
            raise SandboxError("a worker could not be started or confined") from error
        self.protections = msgspec.msgpack.decode(first, type=Ready).protections
        self._channel = Channel(process.connection)
        if not self._launcher.setup.debug:
            process.connection.settimeout(meter.INTERVAL)
            self._channel = Channel(process.connection, self._meter.look)
        self._meter.attach(process.pid, process.scratch)

    def _stop(self) -> int:
        process, self._process = self._process, None
        self._loaded.clear()
        if process is None:
            return 0
        with process.connection:
            return process.end()

    def _exchange(self, framed: bytes, expected: type[_R]) -> _R:
        self._statement: Location | None = None
        try:
            return self._converse(framed, expected)
        except Mishap as mishap:
            problem = mishap.problem
        except (EOFError, ConnectionError):
            problem = _crash(self._stop())
        except OversizedError:
            limit = self._limits.reply_mb
            problem = Problem(
                "over_limit", f"Its results are larger than the limit of {limit:g} MB."
            )
        except _UNDECODABLE:
            problem = JUNK
        self._stop()
        if (statement := self._statement) is None or statement in self._fatal:
            raise Mishap(problem)
        self._fatal[statement] = Problem(problem.status, problem.message, (statement,))
        self._meter.charge_restart()
        raise _StartAgain

    def _converse(self, framed: bytes, expected: type[_R]) -> _R:
        self._meter.restart()
        self._channel.send(framed)
        while True:
            match _REPLIES.decode(self._channel.receive(self._limits.reply_mb * (1 << 20))):
                case Running(statement):
                    self._meter.restart()
                    self._statement = statement
                case Needs(name) if name in warming.SLOW_MODULES and name not in self._slow_modules:
                    self._slow_modules.append(name)
                    self._stop()
                    raise _StartAgain
                case reply if isinstance(reply, expected):
                    self._meter.check_scratch()
                    return reply
                case _:
                    raise Mishap(JUNK)


def _crash(status: int) -> Problem:
    try:
        how = signal.Signals(-status).name
    except ValueError:
        how = f"exit status {status}"
    return Problem("error", f"It crashed the Python process ({how}).")
