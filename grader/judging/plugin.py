"""The pytest plugin. It collects an assignment's checks, and never anything of a student's."""

import contextlib
import inspect
import io
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import ModuleType

import pytest
from pytest_timeout import DEFAULT_METHOD, Settings

from grader.assignment import Assignment, Question
from grader.errors import InputError
from grader.judging.checks import FIXTURES, Check
from grader.judging.judge import Suite

_BACKSTOP = Settings(
    timeout=300, method=DEFAULT_METHOD, func_only=False, disable_debugger_detection=False
)


class Collector:
    """Turns the test functions under an assignment's `checks` folder into `Check`s."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.checks: dict[pytest.Item, Check] = {}  # before any is deselected
        self.errors: list[str] = []

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "question: a check of one question of an assignment")

    def pytest_pycollect_makemodule(
        self, module_path: Path, parent: pytest.Collector
    ) -> pytest.Module | None:
        if not module_path.resolve().is_relative_to(self.assignment.folder / "checks"):
            return None
        module = _CheckModule.from_parent(parent, path=module_path)
        module.assignment = self.assignment
        return module

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            cause = report.longreprtext.splitlines()[-1].removeprefix("E ").strip()
            self.errors.append(f"{report.nodeid}: {cause}")
        for item in report.result:
            if isinstance(item, pytest.Function) and item.getparent(_CheckModule):
                try:
                    self.checks[item] = self._check(item)
                except ValueError as error:
                    self.errors.append(f"{item.nodeid}: {error}")

    def by_question(self) -> dict[str, list[Check]]:
        checks: dict[str, list[Check]] = {}
        for check in self.checks.values():
            checks.setdefault(check.question, []).append(check)
        return checks

    def _check(self, item: pytest.Function) -> Check:
        if (mark := item.get_closest_marker("question")) is None:
            raise ValueError("it is not marked with @question")
        name = mark.kwargs["question"]
        if name not in {question.name for question in self.assignment.questions}:
            raise ValueError(f"assignment.toml has no question {name!r}")
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        fixtures = [
            each for each in inspect.signature(item.obj).parameters if each not in parameters
        ]
        if unknown := set(fixtures) - set(FIXTURES):
            raise ValueError(f"a check can ask for {', '.join(FIXTURES)}, but not {unknown.pop()}")
        return Check(
            id=f"{name}::{item.name}",
            title=" ".join((item.obj.__doc__ or item.name).split()),
            body=item.obj,
            fixtures=tuple(fixtures),
            parameters=parameters,
            hidden=item.path.parent.name == "hidden",
            **mark.kwargs,
        )


class _CheckModule(pytest.Module):
    assignment: Assignment

    def _getobj(self) -> ModuleType:
        relative = self.path.resolve().relative_to(self.assignment.folder).with_suffix("")
        return self.assignment.module(".".join(relative.parts))


def collect(assignment: Assignment, questions: Sequence[Question]) -> Suite:
    """Collect the checks of `questions` once, to be run on any number of submissions."""
    folder = assignment.folder / "checks"
    exercises = dict.fromkeys(question.exercise for question in questions)
    files = [
        place / f"test_{name}.py" for name in exercises for place in (folder, folder / "hidden")
    ]
    collector = Collector(assignment)
    if found := [str(file) for file in files if file.is_file()]:
        options = ["--collect-only", "--noconftest", "--assert=plain", "--disable-plugin-autoload"]
        options += ["-c", os.devnull, f"--rootdir={folder}", "--capture=no"]
        options += [f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "logging")]
        with contextlib.redirect_stdout(io.StringIO()), pytest.MonkeyPatch.context() as patch:
            patch.delenv("PYTEST_ADDOPTS", raising=False)
            pytest.main([*options, "-ppytest_timeout", *found], plugins=[collector])
    checks = collector.by_question()
    unchecked = [q.id for q in questions if q.kind != "written" and q.name not in checks]
    if errors := collector.errors or [f"{each} has no check" for each in unchecked]:
        raise InputError(f"the checks in {folder} are faulty. {errors[0]}")
    if not collector.checks:
        return Suite(checks)
    item = next(iter(collector.checks))
    return Suite(checks, lambda: _backstop(item))


@contextlib.contextmanager
def _backstop(item: pytest.Item) -> Iterator[None]:
    """pytest-timeout around our own code. Students' code has limits of its own."""
    item.config.hook.pytest_timeout_set_timer(item=item, settings=_BACKSTOP)
    try:
        yield
    finally:
        item.config.hook.pytest_timeout_cancel_timer(item=item)
