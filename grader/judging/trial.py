"""Runs the body of one check, with given answers behind `student` and `reference`."""

import hashlib
import sys
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pytest

from grader.judging.answers import Answer, Call, Withheld
from grader.judging.checks import Check
from grader.judging.comparison import Mismatch
from grader.loading.problems import Problem
from grader.sandbox import wire
from grader.sandbox.calls import Outcome
from grader.sandbox.session import JUNK

_ROUNDING = 1e-11


class CheckError(Exception):
    """The check or the solution is at fault, not the student."""


@dataclass
class Trial:
    check: Check
    calls: list[Call] = field(default_factory=list)  # those made of `student`
    last: Outcome = field(default_factory=Outcome)
    problem: Problem | None = None  # None where the check passed
    mismatch: Mismatch | None = None
    form_only: bool = False


class _StudentFailed(BaseException):  # so that no `except Exception` in a check can swallow it
    pass


def run_trial(check: Check, student: Answer, reference: Answer, seed: int) -> Trial:
    """Raises where the check or `reference` does, and never because of `student`."""
    trial = Trial(check)

    def call_student(*arguments: object) -> Any:
        trial.calls.append((check, wire.encode(arguments)))
        trial.last = student.outcome(*trial.calls[-1])
        try:
            if not trial.last.problem:
                return wire.decode(trial.last.value)
        except wire.NotPlainError:
            pass
        trial.problem = trial.last.problem or JUNK
        raise _StudentFailed

    def call_reference(*arguments: object) -> Any:
        outcome = reference.outcome(check, wire.encode(arguments))
        if outcome.problem:
            raise CheckError(f"the solution failed in {check.id}: {outcome.problem.message}")
        return wire.decode(outcome.value)

    fixtures = {"student": call_student, "reference": call_reference, "rng": _rng(check, seed)}
    try:
        with np.errstate(all="ignore"):
            check.body(**{name: fixtures[name] for name in check.fixtures}, **check.parameters)
    except _StudentFailed:
        pass
    except Withheld:
        trial.form_only = True
    except (AssertionError, pytest.fail.Exception) as error:
        if str(error).startswith("Timeout"):  # pytest-timeout's backstop
            raise CheckError(f"{check.id} did not finish") from error
        trial.mismatch = error if isinstance(error, Mismatch) else None
        trial.problem = Problem("wrong", _message(error) or f"Failed: {check.title}.")
    return trial


def attempt(check: Check, student: Answer, reference: Answer, seed: int) -> Trial | None:
    """None where the check raises: it need not cope with a mistake in the solution's place."""
    try:
        return run_trial(check, student, reference, seed)
    except Exception:
        return None


def repeats(student: Answer, reference: Answer, rehearsed: Trial) -> bool:
    """Whether, on each call of a trial, the two return the same up to float64 rounding."""
    if rehearsed.form_only:
        return False
    for call in rehearsed.calls:
        actual, expected = student.outcome(*call).value, reference.outcome(*call).value
        try:
            if actual != expected and not _repeats(wire.decode(actual), wire.decode(expected)):
                return False
        except wire.NotPlainError:
            return False
    return True


def _repeats(actual: Any, expected: Any) -> bool:
    if type(actual) is not type(expected):
        return False
    if isinstance(expected, dict):
        return list(actual) == list(expected) and _repeats([*actual.values()], [*expected.values()])
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(_repeats, actual, expected))
    if isinstance(expected, np.ndarray) and (actual.shape, actual.dtype) != (
        expected.shape,
        expected.dtype,
    ):
        return False
    if np.asarray(expected).dtype.kind != "f":
        return bool(np.all(actual == expected))
    return bool(np.all(abs(actual - expected) < _ROUNDING * abs(expected) + sys.float_info.min))


def _rng(check: Check, seed: int) -> np.random.Generator:
    """Through a hash, so that the cases which a worker sees tell it nothing of the seed."""
    return np.random.default_rng(int(hashlib.sha256(f"{seed} {check.id}".encode()).hexdigest(), 16))


def _message(error: BaseException) -> str:
    """The author's message, without the check's source that pytest appends to it."""
    return f"\n{error}".partition("\nassert ")[0].strip()
