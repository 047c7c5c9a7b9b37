"""The process in which student code runs. It receives inputs and returns plain data."""

import contextlib
import io
import os
import signal
import socket
import sys
import threading
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

import msgspec

from grader.loading.problems import OutOfTime, Problem, explain
from grader.loading.workspace import Workspace
from grader.sandbox import probes
from grader.sandbox.calls import Outcome, call, make_fresh_generators_repeatable, seed_everything
from grader.sandbox.protocol import (
    Answered,
    Ask,
    Channel,
    Load,
    Loaded,
    Ready,
    Request,
    Running,
    Setup,
    Start,
    frame,
)
from grader.submission import Location

_REQUESTS = msgspec.msgpack.Decoder(Request)
_NO_ARGUMENTS = msgspec.msgpack.encode([])


def prepare(setup: Setup) -> None:
    """The work that every submission can share. A server does it once, before it forks."""
    probes.install(setup.probes)
    make_fresh_generators_repeatable()
    if not setup.debug:
        warnings.simplefilter("ignore")
        sys.breakpointhook = lambda *arguments, **options: None


class Worker:
    def __init__(self, channel: Channel, setup: Setup) -> None:
        self._channel, self._setup = channel, setup
        self._statements: list[Location | None] = [None]
        self._printed = _Printed(int(setup.limits.output_kb * 1024))
        if not setup.debug:
            sys.stdout = sys.stderr = self._printed

    def serve(self, protections: tuple[str, ...]) -> NoReturn:
        try:
            while True:
                match _REQUESTS.decode(self._channel.receive()):
                    case Start() as start:
                        self._start(start)
                        self._channel.send(frame(Ready(protections)))
                    case Load(path):
                        seed_everything(0)
                        self._channel.send(frame(Loaded(self._workspace.load(path))))
                    case Ask() as ask:
                        self._channel.send(frame(self._answer(ask)))
        finally:
            os._exit(1)  # no exit handler of the student's runs, and no thread is waited for

    def _start(self, start: Start) -> None:
        for name, content in start.data.items():  # an archive can use one name twice
            with contextlib.suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_bytes(content)
        self._workspace = Workspace(
            start.sources, start.homes, self._setup.packages, self._watch, dict(start.fatal)
        )

    @contextlib.contextmanager
    def _watch(self, statement: Location) -> Iterator[None]:
        self._statements.append(statement)
        self._channel.send(frame(Running(statement)))
        try:
            yield
        finally:
            self._statements.pop()
            self._channel.send(frame(Running(self._statements[-1])))

    def _answer(self, ask: Ask) -> Answered:
        outcomes: list[Outcome] = []
        try:
            with self._time_limit():
                for outcome in self._outcomes(ask):
                    printed = self._printed.take()
                    outcomes.append(msgspec.structs.replace(outcome, printed=printed))
                    if outcome.problem and outcome.problem.status == "over_limit":
                        break
                    if outcome.problem and self._setup.debug:  # as when the debugger is quit
                        break
        except BaseException as error:
            outcomes.append(Outcome(problem=explain(error)))
        raised = any(each.problem and each.problem.status != "wrong" for each in outcomes)
        return Answered(msgspec.msgpack.encode(outcomes), raised or threading.active_count() > 1)

    def _outcomes(self, ask: Ask) -> Iterator[Outcome]:
        answer = self._find(ask.name)
        self._printed.take()
        if not ask.batches:
            yield call(lambda: answer, None, _NO_ARGUMENTS)
        elif isinstance(ask.name, str) and not callable(answer):
            message = f"`{ask.name}` is a {type(answer).__name__}, not a function."
            problem = Problem("error", f"{message} Was the name reused further down?")
            yield from (Outcome(problem=problem) for batch in ask.batches for _ in batch.cases)
        else:
            if torch := sys.modules.get("torch"):
                torch.set_grad_enabled(True)  # whatever an earlier question left behind
            for batch in ask.batches:
                probe = probes.find(batch.probe) if batch.probe else None
                for case in batch.cases:
                    yield call(answer, probe, case, self._workspace.unloaded)

    def _find(self, name: str | list[str]) -> Any:
        if isinstance(name, str):
            return self._workspace.answer(name)
        return SimpleNamespace(**{each: self._workspace.answer(each) for each in name})

    @contextlib.contextmanager
    def _time_limit(self) -> Iterator[None]:
        """A courtesy that finds the looping line. The limit itself is enforced from outside."""
        if self._setup.debug or sys.platform == "win32":
            yield
            return
        seconds = self._setup.limits.cpu_seconds

        def interrupt(*_: object) -> NoReturn:
            raise OutOfTime(f"It was still running after the limit of {seconds:g} s.")

        signal.signal(signal.SIGPROF, interrupt)
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


class _Printed(io.TextIOBase):
    """Keeps the start of what is printed, and drops the rest."""

    encoding = "utf-8"

    def __init__(self, limit: int) -> None:
        self._limit, self._text = limit, ""

    def write(self, text: str) -> int:
        self._text += text[: self._limit - len(self._text)]
        return len(text)

    def take(self) -> str:
        text, self._text = self._text, ""
        return text and text.encode(errors="replace").decode()


def main() -> NoReturn:
    """A spawned worker: it calls the judge back over loopback, and is not confined."""
    port, token = os.environ.pop("GRADER_CALL_BACK").split()
    connection = socket.create_connection(("127.0.0.1", int(port)))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    channel = Channel(connection)
    channel.send(frame(token))
    setup = msgspec.msgpack.decode(channel.receive(), type=Setup)
    prepare(setup)
    Worker(channel, setup).serve(protections=())
