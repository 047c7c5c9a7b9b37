"""Watches a worker from outside, and ends the wait for it when it passes a limit."""

import contextlib
import os
import sys
import time
from pathlib import Path

import psutil

from grader.assignment import Limits
from grader.loading.problems import Problem

INTERVAL = 0.1
_MB = 1 << 20
_GRACE = 0.5  # lets the worker report the looping line itself first
_SECONDS_ONCE_SPENT = 1.0
_COUNTS_WRITES = Path("/proc/self/io").exists()
_TIMES_SCRATCH_MAY_BE_FILLED = 4
_BLOCK = 4096  # the least that an entry in the scratch folder counts for


class Mishap(Exception):
    """The worker hung, crashed or passed a limit, through the student's code."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Meter:
    """Time counts only while the worker computes or sleeps, not while it waits for a free core."""

    def __init__(self, limits: Limits, questions: int) -> None:
        self._limits = limits
        # Enough for every question to use its last allowance, after as long again spent loading.
        self._most = 2 * limits.submission_seconds + 2 * _SECONDS_ONCE_SPENT * questions
        self._spent = 0.0

    def attach(self, pid: int, scratch: Path) -> None:
        self._pid, self._scratch = pid, scratch
        self._first_resident: int | None = None
        self._looked_at = time.monotonic()

    def restart(self) -> None:
        """A new question or statement begins."""
        if self._spent > self._most:
            limit = self._limits.submission_seconds
            raise _over(f"The submission as a whole ran far past its limit of {limit:g} s.")
        self._cpu = self._asleep = 0.0
        self._last_cpu: float | None = None
        self._is_spent = self._spent > self._limits.submission_seconds

    def charge_restart(self) -> None:
        """So that thousands of crashing statements, each too quick to be seen, still add up."""
        self._spent += _SECONDS_ONCE_SPENT

    def look(self) -> None:
        """Cheap enough to call at every read: it measures once per interval."""
        now = time.monotonic()
        if now - self._looked_at < INTERVAL:
            return
        elapsed, self._looked_at = min(now - self._looked_at, 2 * INTERVAL), now
        with contextlib.suppress(psutil.Error):  # it has just died, which the channel will show
            process = psutil.Process(self._pid)
            if (
                sys.platform == "win32"
            ):  # a virtual environment's python.exe only starts the real one
                process = (process.children() or [process])[0]
            with process.oneshot():
                self._check_time(process, elapsed)
                self._check_size(process)
        self.check_scratch()

    def check_scratch(self) -> None:
        room = self._limits.scratch_mb * _MB
        pending = [str(self._scratch)]
        try:
            while pending and room > 0:
                with contextlib.suppress(FileNotFoundError), os.scandir(pending.pop()) as entries:
                    for entry in entries:
                        room -= max(entry.stat(follow_symlinks=False).st_size, _BLOCK)
                        pending += [entry.path] if entry.is_dir(follow_symlinks=False) else []
        except OSError:  # a folder that cannot be measured could hide any amount
            room = 0
        if room <= 0:
            raise self._out_of_room()

    def _out_of_room(self) -> Mishap:
        return _over(f"The files it wrote reached the limit of {self._limits.scratch_mb:g} MB.")

    def _check_time(self, process: psutil.Process, elapsed: float) -> None:
        total = sum(process.cpu_times()[:2])
        used = elapsed if self._last_cpu is None else total - self._last_cpu
        if sys.platform == "linux":
            asleep = process.status() not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        else:  # where the status does not tell
            asleep = used == 0
        slept = max(elapsed - used, 0) if asleep else 0
        self._last_cpu = total
        self._cpu += used
        self._asleep += slept
        self._spent += used + slept
        cpu, wall = self._limits.cpu_seconds, self._limits.wall_seconds
        if self._is_spent:
            cpu, wall = min(cpu, _SECONDS_ONCE_SPENT), min(wall, _SECONDS_ONCE_SPENT)
        if self._cpu > cpu + _GRACE:
            raise _over(f"It was still running after the limit of {cpu:g} s.")
        if self._cpu + self._asleep > wall + _GRACE:
            raise _over(f"It was still waiting after the limit of {wall:g} s.")

    def _check_size(self, process: psutil.Process) -> None:
        resident = process.memory_info().rss
        self._first_resident = self._first_resident or resident
        if resident - self._first_resident > self._limits.memory_mb * _MB:
            raise _over("It needed more memory than the limit allows.")
        # A file that is deleted but still open takes room that no listing shows.
        written = process.io_counters().write_chars if _COUNTS_WRITES else 0
        if written > _TIMES_SCRATCH_MAY_BE_FILLED * self._limits.scratch_mb * _MB:
            raise self._out_of_room()
        if process.num_threads() > self._limits.threads:
            raise _over(f"It started more than the limit of {self._limits.threads:g} threads.")


def _over(message: str) -> Mishap:
    return Mishap(Problem("over_limit", message))
