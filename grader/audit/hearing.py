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
    mutant_seeds: int  # mutants are many, and are tried on this many of the seeds

    @functools.cached_property
    def sheets(self) -> list[Sheet]:
        return sheets(self.assignment, self.questions)

    def docket(self) -> list[tuple[int, Sheet]]:
        return [
            (seed, sheet)
            for number, seed in enumerate(self.seeds)
            for sheet in self.sheets
            if number < self.mutant_seeds or not sheet.has_mutants
        ]

    def hold(self, jobs: int) -> Iterator[list[Finding]]:
        """The findings on each entry of the docket, as it finishes."""
        _suite(self.assignment, self.questions)  # before the judges fork, so that they share it
        setup = setup_for(self.assignment, self.questions)
        hear = functools.partial(_hear, self.assignment, self.questions)
        with judge_pool(setup, best_plan([self.assignment.folder]), jobs) as pool:
            yield from pool.run(hear, self.docket())


_suite = functools.cache(collect)


@functools.lru_cache(maxsize=1)
def _judge(assignment: Assignment, questions: tuple[Question, ...], seed: int) -> Judge:
    return Judge(_suite(assignment, questions), LiveKey(assignment), seed)


def _hear(
    assignment: Assignment,
    questions: tuple[Question, ...],
    entry: tuple[int, Sheet],
    launcher: Launcher,
) -> list[Finding]:
    seed, sheet = entry
    asked = [exhibit.question for exhibit in sheet.exhibits]
    results, _ = _judge(assignment, questions, seed).grade(sheet.submission, asked, launcher)
    return [
        Finding(exhibit, seed, exhibit.objection(result))
        for exhibit, result in zip(sheet.exhibits, results, strict=True)
    ]
