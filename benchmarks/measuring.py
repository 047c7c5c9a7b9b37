"""Times a `grader` command as a user runs it, start-up included."""

import contextlib
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float = 0  # proportional set size, summed over the process tree


def run_grader(*arguments: str | int | Path, memory: bool = False, cwd: Path | None = None) -> Cost:
    command = [str(Path(sys.executable).with_name("grader")), *map(str, arguments)]
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=cwd)
    while memory and process.poll() is None:
        peak = max(peak, _tree_size(psutil.Process(process.pid)))
        time.sleep(1)
    if (status := process.wait()) > 1:
        raise RuntimeError(f"{command} ended with status {status}")
    return Cost(time.perf_counter() - start, peak / 2**20)


def _tree_size(root: psutil.Process) -> int:
    total = 0
    for process in (root, *root.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total
