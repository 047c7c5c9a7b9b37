"""Grades the exhibits on many seeds, through the same workers and judge as a class."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.assignment import Assignment, Question
from grader.audit.exhibits import Exhibit, Sheet, sheets
from grader.batch.pool import judge_pool
from grader.judging.judge import Judge
from grader.judging.key import LiveKey
from grader.judging.plugin import collect
from grader.sandbox.confinement import best_plan
from grader.sandbox.launchers import Launcher
from grader.sandbox.probes import setup_for


@dataclass(frozen=True)
class Finding:
    exhibit: Exhibit
    seed: int
    objection: str | None


@dataclass(frozen=True)
class Hearing:
    assignment: Assignment
    questions: tuple[Question, ...]
    seeds: Sequence[int]
    thorough: int  # on this many of the seeds, mutants and diagnoses are tested too

    @functools.cached_property
    def sheets(self) -> list[Sheet]:
        return sheets(self.assignment, self.questions)

    def docket(self) -> list[tuple[int, int]]:
        """Each seed, with the number of each sheet to be graded on it."""
        return [
            (seed, number)
            for seed in self.seeds
            for number, sheet in enumerate(self.sheets)
            if seed in self.seeds[: self.thorough] or not sheet.has_mutants
        ]

    def hold(self, jobs: int) -> Iterator[list[Finding]]:
        """The findings on each entry of the docket, as it finishes."""
        setup = setup_for(self.assignment, self.questions)
        with judge_pool(setup, best_plan([self.assignment.folder]), jobs) as pool:
            _suite(self.assignment, self.questions)  # before the judges fork, so that they share it
            yield from pool.run(self._hear, self.docket())

    def _hear(self, entry: tuple[int, int], launcher: Launcher) -> list[Finding]:
        seed, sheet = entry[0], self.sheets[entry[1]]
        diagnosed = seed in self.seeds[: self.thorough] and not sheet.has_mutants
        judge = _judge(self.assignment, self.questions, seed, diagnosed)
        asked = [exhibit.question for exhibit in sheet.exhibits]
        results, _ = judge.grade(sheet.submission, asked, launcher)
        return [
            Finding(exhibit, seed, exhibit.objection(result, diagnosed))
            for exhibit, result in zip(sheet.exhibits, results, strict=True)
        ]


_suite = functools.cache(collect)


@functools.lru_cache(maxsize=1)
def _judge(
    assignment: Assignment, questions: tuple[Question, ...], seed: int, diagnoses: bool
) -> Judge:
    return Judge(_suite(assignment, questions), LiveKey(assignment), seed, diagnoses)
