"""The alternatives, each set up to run our checks. Only the grading itself is timed."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from grader.assignment import Assignment, Question
from grader.threads import ONE_CPU_THREAD

_T = TypeVar("_T")
_IMPORT = "from benchmarks.in_process import check_question"
_KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


@dataclass(frozen=True)
class Timing:
    students: int
    seconds: float
    failed: int | None = None  # questions that did not pass, to show that the work was done

    @property
    def rate(self) -> float:
        return self.students / self.seconds


@dataclass(frozen=True)
class Rivals:
    assignment: Assignment
    folder: Path
    jobs: int
    peers: Path  # the `bin` folder of an environment with nbgrader and otter-grader

    def pytest(self, submissions: Sequence[Path]) -> Timing:
        command = [sys.executable, "-m", "pytest", "-pbenchmarks.in_process", "-c", os.devnull]
        command += ["-q", "--tb=no", "--disable-plugin-autoload", "-pno:cacheprovider"]

        def grade(submission: Path) -> int:
            checks = self.assignment.folder / "checks"
            printed = self._run([*command, checks], self.folder, BENCHMARK_SUBMISSION=submission)
            assert " passed" in printed, printed
            return len(set(re.findall(r"^FAILED .*AssertionError: (\w+)", printed, re.MULTILINE)))

        seconds, failed = self._timed(grade, submissions)
        return Timing(len(submissions), seconds, sum(failed))

    def nbgrader(self, notebooks: Sequence[Path]) -> Timing:
        """It grades in one process, so each core gets a course of its own."""
        courses = [self.folder / f"course{job}" for job in range(self.jobs)]
        for job, course in enumerate(courses):
            _save(course / "source/ps/work.ipynb", self._test_cells())
            self._run([self.peers / "nbgrader", "generate_assignment", "ps"], course)
            for notebook in notebooks[job :: self.jobs]:
                cells = json.loads(notebook.read_bytes())["cells"] + self._test_cells()
                _save(course / f"submitted/{notebook.stem}/ps/work.ipynb", cells)
        autograde: list[str | Path] = [self.peers / "nbgrader", "autograde", "ps"]
        seconds, _ = self._timed(lambda course: self._run(autograde, course), courses)
        graded = [path.read_text() for path in self.folder.glob("course*/autograded/*/ps/*.ipynb")]
        assert len(graded) == len(notebooks)
        return Timing(len(notebooks), seconds, sum(text.count('"ename"') for text in graded))

    def otter(self, notebooks: Sequence[Path]) -> Timing:
        """`otter run`, its mode without Docker."""
        (tests := self.folder / "otter/tests").mkdir(parents=True)
        for question in self._questions():
            (tests / f"{question.name}.py").write_text(
                f"from otter.test_files import test_case\n{_IMPORT}\n"
                f"OK_FORMAT = False\nname = {question.name!r}\npoints = 1\n\n"
                f"@test_case()\ndef test(env):\n    check_question({question.name!r}, env)\n"
            )
        self._run([self.peers / "otter", "generate"], tests.parent)

        def grade(notebook: Path) -> int:
            work = tests.parent / notebook.stem / "work.ipynb"
            _save(work, json.loads(notebook.read_bytes())["cells"])
            self._run([self.peers / "otter", "run", "-a", "../autograder.zip", work], work.parent)
            results = json.loads(work.with_name("results.json").read_bytes())["tests"]
            return sum(test["score"] < 1 for test in results if "score" in test)

        seconds, failed = self._timed(grade, notebooks)
        return Timing(len(notebooks), seconds, sum(failed))

    def _questions(self) -> list[Question]:
        return [question for question in self.assignment.questions if question.kind != "written"]

    def _test_cells(self) -> list[dict[str, Any]]:
        marks = {"grade": True, "locked": True, "solution": False, "task": False, "points": 1}
        return [
            {
                "cell_type": "code",
                "metadata": {"nbgrader": marks | {"grade_id": question.name, "schema_version": 3}},
                "source": f"{_IMPORT}\ncheck_question({question.name!r}, globals())",
                "outputs": [],
                "execution_count": None,
            }
            for question in self._questions()
        ]

    def _timed(self, grade: Callable[[Path], _T], items: Sequence[Path]) -> tuple[float, list[_T]]:
        start = time.perf_counter()
        with ThreadPoolExecutor(self.jobs) as threads:
            outputs = list(threads.map(grade, items))
        return time.perf_counter() - start, outputs

    def _run(self, command: Sequence[str | Path], folder: Path, **variables: Path) -> str:
        environment = os.environ | ONE_CPU_THREAD | {k: str(v) for k, v in variables.items()}
        environment["PATH"] = f"{self.peers}{os.pathsep}{os.environ['PATH']}"
        environment["COLUMNS"] = "300"  # pytest cuts its summary lines to this
        environment["PYTHONPATH"] = str(Path(__file__).parent.parent)
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        return done.stdout + done.stderr


def _save(path: Path, cells: list[dict[str, Any]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": _KERNEL, "cells": cells}
    path.write_text(json.dumps(notebook))
