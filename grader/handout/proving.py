"""Runs a handout's own engine, as a student would, on the solutions and on the blanks."""

import functools
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec

from grader.assignment import Assignment
from grader.errors import InputError
from grader.handout.folder import Handout
from grader.handout.packing import copy_files
from grader.results.model import QuestionResult


def require_right_verdicts(assignment: Assignment, handout: Handout) -> None:
    solutions = [f"{exercise.name}.py" for exercise in assignment.exercises]
    check_with = functools.partial(_check_a_copy, assignment, handout)
    with ThreadPoolExecutor() as threads:
        blank, solved = threads.map(check_with, [[], solutions])
    for result in blank:
        if result.status != "missing":
            raise InputError(f"{result.id} is not blank in the handout: {_verdict(result)}")
    for result in solved:
        if result.status not in ("passed", "needs_marking"):
            raise InputError(
                f"the solution of {result.id} fails in the handout: {_verdict(result)}"
            )


def _check_a_copy(
    assignment: Assignment, handout: Handout, solutions: list[str]
) -> list[QuestionResult]:
    with tempfile.TemporaryDirectory(prefix="grader-") as temporary:
        copy = Handout(Path(temporary, "handout"))
        shutil.copytree(handout.root, copy.root)
        copy_files(assignment.folder, solutions, copy.root)
        return _check(copy)


def _check(handout: Handout) -> list[QuestionResult]:
    run = subprocess.run(
        [sys.executable, "-P", "-m", "grader", "check", "--json"],
        cwd=handout.root,
        env=os.environ | {"PYTHONPATH": str(handout.support), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    if not run.stdout.strip():
        cause = run.stderr.strip().rpartition("Error: the checks in ")[2]
        raise InputError(
            "the handout's checks do not run. Does a public file import a solution or a hidden "
            f"file? {cause}"
        )
    return msgspec.json.decode(run.stdout.splitlines()[-1], type=list[QuestionResult])


def _verdict(result: QuestionResult) -> str:
    return f"{result.status}. {result.message}"
