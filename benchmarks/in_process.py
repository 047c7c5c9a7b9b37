"""An assignment's checks, run in the student's own process, as the other graders would run them.

As a pytest plugin, it reads the assignment and the submission from the environment.
"""

import functools
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pytest

from grader.assignment import load_assignment
from grader.judging.answers import LocalFunction, Value
from grader.judging.checks import FIXTURES, Check
from grader.judging.key import LiveKey
from grader.judging.plugin import Collector, collect
from grader.judging.trial import run_trial

ASSIGNMENT = load_assignment(os.environ["BENCHMARK_ASSIGNMENT"])
_KEY = LiveKey(ASSIGNMENT)
_COLLECTOR = Collector(ASSIGNMENT)


def run_work(path: Path) -> dict[str, Any]:
    """Execute a notebook, or a folder of scripts, and return the names that it defines."""
    names: dict[str, Any] = {}
    if path.is_file():
        cells = json.loads(path.read_bytes())["cells"]
        exec("\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code"), names)
    for script in path.glob("*.py"):
        exec(script.read_bytes(), names)
    return names


def run_check(check: Check, names: Mapping[str, Any]) -> None:
    (question,) = ASSIGNMENT.select(check.question)
    answer = names[question.name]
    student = LocalFunction(answer) if question.kind == "function" else Value(answer)
    if problem := run_trial(check, student, _KEY.solution(question), seed=1).problem:
        raise AssertionError(f"{question.name}: {problem.message}")


def check_question(name: str, names: Mapping[str, Any]) -> None:
    for check in _all_checks()[name]:
        run_check(check, names)


@functools.cache
def _all_checks() -> Any:
    return collect(ASSIGNMENT, ASSIGNMENT.questions).checks


@functools.cache
def _work() -> dict[str, Any]:
    return run_work(Path(os.environ["BENCHMARK_SUBMISSION"]))


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(_COLLECTOR)


def pytest_collection_modifyitems(items: list[pytest.Function]) -> None:
    for item in items:
        item.fixturenames[:] = [name for name in item.fixturenames if name not in FIXTURES]


def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> bool:
    run_check(_COLLECTOR.checks[pyfuncitem], _work())
    return True
