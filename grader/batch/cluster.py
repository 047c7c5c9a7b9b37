"""Runs the per-submission task on Dask workers. Only this machine touches the files."""

import contextlib
import functools
import secrets
import tempfile
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from grader.assignment import Question, load_assignment
from grader.batch.clerk import Clerk, Turn
from grader.batch.digests import engine_digest, files_in
from grader.batch.grading import plan_for
from grader.batch.pool import as_finished
from grader.errors import InputError
from grader.intake import Entry
from grader.results.model import QuestionResult
from grader.sandbox.launchers import launchers
from grader.sandbox.probes import setup_for
from grader.submission import Submission

try:
    import distributed
except ImportError:
    raise InputError(
        '--scheduler needs Dask. Install the extra: pip install ".[cluster]"'
    ) from None

_UNDER_WAY = 128  # submissions; enough to feed some sixty cores


def on_cluster(clerk: Clerk, entries: Sequence[Entry], address: str) -> Generator[Turn]:
    name = f"grader-{secrets.token_hex(8)}"
    files = files_in(clerk.assignment.folder)
    station = _Station(files, int(clerk.run.seed), clerk.trusted, clerk.engine_digest)
    threads = ThreadPoolExecutor(_UNDER_WAY)
    client: Any = distributed.Client(address, set_as_default=False)  # type: ignore[no-untyped-call]

    def grade(submission: Submission, questions: Sequence[Question]) -> Any:
        return client.submit(_grade, name, submission, tuple(questions), pure=False).result()

    with threads, client:  # closing the client first cancels what the threads wait for
        client.register_plugin(station, name=name)  # also reaches workers that join later
        try:
            take = functools.partial(clerk.take, grade=grade)
            yield from as_finished(threads, take, entries, _UNDER_WAY)
        finally:
            client.unregister_worker_plugin(name)


class _Station(distributed.WorkerPlugin):
    """On each Dask worker: a private copy of the assignment, a judge and a warm fork server."""

    def __init__(self, files: dict[str, bytes], seed: int, trusted: bool, engine: str) -> None:
        self._files, self._seed, self._trusted, self._engine = files, seed, trusted, engine

    def setup(self, worker: Any) -> None:
        self._stack, self._ready = contextlib.ExitStack(), False
        self._turnstile = threading.Lock()  # a judge seeds global generators, so one at a time
        self._workspace = worker.local_directory  # which Dask clears even after a worker is killed

    def teardown(self, worker: Any) -> None:
        self._stack.close()

    def grade(
        self, submission: Submission, questions: Sequence[Question]
    ) -> tuple[list[QuestionResult], tuple[str, ...]]:
        with self._turnstile:
            if not self._ready:
                self._prepare()
            return self._judge.grade(submission, questions, self._launcher)

    def _prepare(self) -> None:
        from grader.batch.judges import judge_for

        if engine_digest() != self._engine:
            raise InputError("a Dask worker has another version of the grader. Install this one.")
        folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(dir=self._workspace)))
        for name, content in self._files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        assignment = load_assignment(folder)
        setup, plan = (
            setup_for(assignment, assignment.questions),
            plan_for(assignment, self._trusted),
        )
        (self._launcher,) = self._stack.enter_context(launchers(setup, plan))
        self._judge = judge_for(assignment, self._seed)
        self._ready = True


def _grade(name: str, submission: Submission, questions: Sequence[Question]) -> Any:
    station: Any = distributed.get_worker().plugins[name]
    return station.grade(submission, questions)
