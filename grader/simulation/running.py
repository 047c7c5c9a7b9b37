"""Runs one experiment on one person's functions, in a worker, and brings back arrays."""

from collections.abc import Sequence

import numpy as np

from grader.assignment import Assignment, Limits
from grader.loading.problems import Problem
from grader.sandbox import wire
from grader.sandbox.launchers import Launcher
from grader.sandbox.protocol import Ask, Batch, Setup, frame
from grader.sandbox.session import JUNK, Session, read_outcomes
from grader.simulation import Data
from grader.simulation.experiments import Experiment, sources
from grader.submission import Cell, Source, Student, Submission

_SECONDS, _TRAINING_SECONDS = 30, 600  # about ten times what the slowest of each kind needs
_REPLY_MB = 1
_ENTRY = {"entry": "from grader.simulation.functions import conduct"}


class Skipped(Exception):
    """The experiment cannot be run on these functions. The message says why."""


def setup_for(experiments: Sequence[Experiment]) -> Setup:
    seconds = _TRAINING_SECONDS if any(each.trains for each in experiments) else _SECONDS
    limits = Limits(seconds, 2 * seconds, submission_seconds=4 * seconds, reply_mb=_REPLY_MB)
    return Setup(limits, experiments[0].assignment.packages, sources(experiments) | _ENTRY)


def reference_work(assignment: Assignment) -> Submission:
    """The solutions, handed in as a student's would be."""
    files = []
    for exercise in assignment.exercises:
        path = assignment.folder / f"{exercise.name}.py"
        files.append(Source(path.name, path.stem, (Cell(path.read_text(encoding="utf-8-sig")),)))
    homes = {question.name: f"{question.exercise}.py" for question in assignment.questions}
    return Submission(Student("reference"), tuple(files), homes)


def measure(experiment: Experiment, work: Submission, seed: int, launcher: Launcher) -> Data:
    needs = list(experiment.module.NEEDS)
    with Session(launcher, work, needs) as session:
        problems = {name: session.definition(name).problem for name in needs}
        if reasons := [f"`{name}`: {_reason(each)}" for name, each in problems.items() if each]:
            raise Skipped(" ".join(reasons))
        batch = Batch("entry:conduct", [wire.encode([experiment.address, seed])])
        outcome = read_outcomes(session.ask(needs, frame(Ask(needs, [batch]))))[0]
    if outcome.problem:
        raise Skipped(_reason(outcome.problem))
    return _arrays(outcome.value)


def _arrays(encoded: bytes) -> Data:
    try:
        data = wire.decode(encoded)
    except wire.NotPlainError:
        data = None
    if not isinstance(data, dict) or not all(
        isinstance(name, str) and isinstance(values, np.ndarray) for name, values in data.items()
    ):
        raise Skipped(JUNK.message)
    return data


def _reason(problem: Problem) -> str:
    return f"{problem.message} ({problem.trace[-1]})" if problem.trace else problem.message
