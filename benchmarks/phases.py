"""Where a submission's time goes, with one job, as the judge sees it.

python -m benchmarks.phases [ASSIGNMENT] [--students 500]
"""

import argparse
import os
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from grader.threads import ONE_CPU_THREAD

os.environ.update(ONE_CPU_THREAD)

from benchmarks.throughput import save_class
from grader.assignment import load_assignment
from grader.batch import grading
from grader.batch.clerk import Clerk
from grader.judging.judge import Judge
from grader.samples.classes import SampleClass
from grader.sandbox.session import Session

_PHASES = (
    (Session, "ask", "calling the student's functions"),
    (Session, "_load", "loading the student's files"),
    (Session, "_start", "forking, confining and ending workers"),
    (Session, "_stop", "forking, confining and ending workers"),
    (Judge, "grade", "comparing and diagnosing"),
    (Clerk, "take", "reading the work, writing the report"),
    (grading, "grade_class", "rehearsing the checks, the class page"),
)


class _Stopwatch:
    """Charges each moment to the innermost phase."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self._phases: list[str] = []
        self._since = 0.0

    def watch(self, owner: object, name: str, phase: str) -> None:
        function = getattr(owner, name)

        def timed(*arguments: Any, **named: Any) -> Any:
            self._charge()
            self._phases.append(phase)
            try:
                return function(*arguments, **named)
            finally:
                self._charge()
                self._phases.pop()

        setattr(owner, name, timed)

    def _charge(self) -> None:
        now = time.perf_counter()
        if self._phases:
            self.seconds[self._phases[-1]] += now - self._since
        self._since = now


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", nargs="?", default="gradients")
    parser.add_argument("--students", type=int, default=500)
    options = parser.parse_args()
    assignment, stopwatch = load_assignment(options.assignment), _Stopwatch()
    for phase in _PHASES:
        stopwatch.watch(*phase)
    sample = SampleClass(assignment)
    with tempfile.TemporaryDirectory() as folder:
        save_class(sample, Path(folder, "class"), options.students)
        grading.grade_class(assignment, Path(folder, "class"), Path(folder, "out"), seed=1)
    for label, seconds in sorted(stopwatch.seconds.items(), key=lambda row: -row[1]):
        print(f"{label:40}{1000 * seconds / options.students:8.1f} ms per student")


if __name__ == "__main__":
    main()
