"""Grades source text on the toy assignment, through a real worker."""

import contextlib
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from grader.assignment import load_assignment
from grader.judging.judge import Judge
from grader.judging.key import LiveKey
from grader.judging.plugin import collect
from grader.sandbox.confinement import best_plan
from grader.sandbox.launchers import launchers
from grader.sandbox.probes import setup_for
from grader.submission import Cell, Source, Student, Submission

TOY = Path(__file__).parent / "toy"
GRADER = [sys.executable, "-m", "grader"]


def stats(centre="return x - np.mean(x)", above=""):
    """A script with right answers around the given body of the second question."""
    body = dedent(centre).strip().replace("\n", "\n    ")
    return (
        "import os, sys\nimport numpy as np\n\n"
        "def mean(x):\n    return np.mean(x)\n\n"
        f"{dedent(above)}\n\n"
        f"def centre(x):\n    {body}\n\n"
        "def total(x):\n    return np.sum(x)\n"
    )


def run_grader(*arguments, **options):
    return subprocess.run(
        [*GRADER, *map(str, arguments)], capture_output=True, text=True, **options
    )


class Bench:
    def __init__(self, assignment, launcher):
        self.assignment, self.launcher = assignment, launcher
        self.judge = Judge(collect(assignment, assignment.questions), LiveKey(assignment), seed=1)

    def grade(self, code, exercise="stats", data=None, **modules):
        """Results by question name. `code` is a script, or a list of notebook cells."""
        cells = [Cell(code)] if isinstance(code, str) else map(Cell, code, range(1, len(code) + 1))
        sources = [Source("work.py", "work", tuple(cells))]
        sources += [Source(f"{n}.py", n, (Cell(dedent(text)),)) for n, text in modules.items()]
        questions = self.assignment.select(exercise)
        homes = {question.name: "work.py" for question in questions}
        submission = Submission(Student("s"), tuple(sources), homes, data=data or {})
        results, self.protections = self.judge.grade(submission, questions, self.launcher)
        return {question.name: result for question, result in zip(questions, results, strict=True)}

    def scores(self, code, **options):
        return [result.score for result in self.grade(code, **options).values()]


@contextlib.contextmanager
def open_bench(folder=TOY, plan=None):
    assignment = load_assignment(folder)
    setup = setup_for(assignment, assignment.questions)
    with launchers(setup, plan or best_plan([folder])) as (launcher,):
        yield Bench(assignment, launcher)
