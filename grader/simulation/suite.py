"""Runs experiments on each side's functions and on each seed, and judges what comes back."""

import contextlib
import itertools
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from grader.batch.pool import judge_pool
from grader.sandbox.confinement import Plan
from grader.sandbox.launchers import Launcher
from grader.simulation.experiments import Experiment
from grader.simulation.figures import render
from grader.simulation.running import Skipped, measure, reference_work, setup_for
from grader.simulation.verdicts import Trial, Verdict
from grader.submission import Submission

Side = Literal["reference", "submission"]


class Task(NamedTuple):
    experiment: Experiment
    side: Side
    seed: int


Findings = Mapping[Experiment, Mapping[Side, Verdict]]


@dataclass(frozen=True)
class Suite:
    experiments: Sequence[Experiment]
    with_reference: bool = True
    submission: Submission | None = None
    seeds: range = range(1)
    image_format: str = "png"

    @property
    def sides(self) -> list[Side]:
        present: dict[Side, bool] = {
            "submission": self.submission is not None,
            "reference": self.with_reference,
        }
        return [side for side in present if present[side]]

    def run(
        self, plan: Plan, jobs: int, progress: Callable[[int, int], None] = lambda done, total: None
    ) -> Findings:
        trials: dict[Task, Trial] = {}
        total = len(self._tasks(self.experiments))
        progress(0, total)
        # A server for each assignment, and one with longer limits for training.
        for _, group in itertools.groupby(self.experiments, lambda e: (e.assignment, e.trains)):
            tasks = self._tasks(experiments := list(group))
            with judge_pool(setup_for(experiments), plan, min(jobs, len(tasks))) as pool:
                for task, trial in pool.run(self._try, tasks):
                    trials[task] = trial
                    progress(len(trials), total)
        return {
            experiment: {
                side: Verdict.of([trials[Task(experiment, side, seed)] for seed in self.seeds])
                for side in self.sides
            }
            for experiment in self.experiments
        }

    def _tasks(self, experiments: Sequence[Experiment]) -> list[Task]:
        return [Task(*each) for each in itertools.product(experiments, self.sides, self.seeds)]

    def _try(self, task: Task, launcher: Launcher) -> tuple[Task, Trial]:
        experiment, side, seed = task
        work = self.submission if side == "submission" else None
        trial = Trial(seed)
        try:
            data = measure(
                experiment, work or reference_work(experiment.assignment), seed, launcher
            )
            with _distrusting() if work else contextlib.nullcontext():
                trial.claims = experiment.claims(data)
                if seed == self.seeds[0]:
                    trial.image = render(experiment.module.draw, data, self.image_format)
                    trial.data = data
        except Skipped as reason:
            trial.skipped = str(reason)
        return task, trial


@contextlib.contextmanager
def _distrusting() -> Iterator[None]:
    """A student's numbers may be anything. On the reference's, an error is ours, and is raised."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            yield
        except Exception as error:
            name = type(error).__name__
            raise Skipped(f"Its numbers are too far off to be judged or drawn ({name}).") from error
