"""Judge processes, each with a launcher of its own. A free judge takes the next item."""

import contextlib
import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from grader.sandbox.confinement import Plan
from grader.sandbox.confinement.syscalls import die_with_parent
from grader.sandbox.launchers import Launcher, can_fork, launchers
from grader.sandbox.protocol import Setup

_Item = TypeVar("_Item")
_Out = TypeVar("_Out")
_work: Callable[[Any], Any]  # in a judge process, set as it starts


@dataclass(frozen=True)
class JudgePool:
    launchers: list[Launcher]

    def run(
        self, task: Callable[[_Item, Launcher], _Out], items: Sequence[_Item]
    ) -> Iterator[_Out]:
        """Results in the order they finish. Forked judges inherit whatever is already cached."""
        if len(self.launchers) == 1:
            yield from (task(item, self.launchers[0]) for item in items)
            return
        context = multiprocessing.get_context("fork" if can_fork() else "spawn")
        arguments = task, self.launchers, context.Value("i", 0), os.getpid()
        gc.freeze()
        with ProcessPoolExecutor(len(self.launchers), context, _begin, arguments) as executor:
            others = set(multiprocessing.active_children())
            try:
                yield from as_finished(executor, _do, items, window=4 * len(self.launchers))
            except BaseException:
                for judge in set(multiprocessing.active_children()) - others:
                    judge.kill()
                raise


@contextlib.contextmanager
def judge_pool(setup: Setup, plan: Plan, jobs: int) -> Iterator[JudgePool]:
    """The fork server starts at once, and warms up while the caller does."""
    with launchers(setup, plan, jobs) as started:
        yield JudgePool(started)


def as_finished(
    executor: Executor, task: Callable[[_Item], _Out], items: Sequence[_Item], window: int
) -> Iterator[_Out]:
    """Like `map`, but unordered and with at most `window` items under way."""
    running: set[Future[_Out]] = set()
    for position, item in enumerate(items, start=1):
        running.add(executor.submit(task, item))
        while len(running) >= (window if position < len(items) else 1):
            done, running = wait(running, return_when="FIRST_COMPLETED")
            yield from (future.result() for future in done)


def _begin(
    task: Callable[[Any, Launcher], Any], all_launchers: list[Launcher], taken: Any, parent: int
) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    die_with_parent(parent)
    with taken.get_lock():
        launcher = all_launchers[taken.value]
        taken.value += 1
    _work = lambda item: task(item, launcher)  # noqa: E731


def _do(item: Any) -> Any:
    return _work(item)
