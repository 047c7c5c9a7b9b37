"""Turns trials into what a student reads. Text from a worker is cut to size here."""

import inspect
from collections.abc import Sequence

from grader.assignment import Question
from grader.judging.answers import Answer, Value
from grader.judging.comparison import show
from grader.judging.key import Key
from grader.judging.trial import Trial
from grader.loading.problems import Problem
from grader.results.model import CheckResult, Evidence, QuestionResult
from grader.sandbox import wire
from grader.submission import Location

_LONGEST_MESSAGE = 1000
_LONGEST_PRINTED = 20_000
_QUOTES = "This answer is text. Is all of it between quotes?"
_FORM_ONLY = "Only the form was checked here. Whether it is right is decided in final grading."


def unanswered(question: Question, problem: Problem) -> QuestionResult:
    """The result where no check could run."""
    evidence = Evidence(trace=_trace(problem)) if problem.trace else None
    message = problem.message[:_LONGEST_MESSAGE]
    is_text = question.kind in ("formula", "choice", "written")
    hint = _QUOTES if is_text and message.startswith(("NameError", "SyntaxError")) else ""
    return QuestionResult(
        question.id, problem.status, 0, question.points, message, hint=hint, evidence=evidence
    )


def summarise(
    question: Question, trials: Sequence[Trial], answer: Answer, key: Key
) -> QuestionResult:
    total = sum(trial.check.weight for trial in trials) or 1
    shares = [question.points * trial.check.weight / total for trial in trials]
    checks = tuple(
        CheckResult(trial.check.title, not trial.problem, 0 if trial.problem else share, share)
        for trial, share in zip(trials, (round(share, 4) for share in shares), strict=True)
    )
    reader = trials[0].check.reader
    understood = reader.understood(answer.value) if reader and isinstance(answer, Value) else ""
    for trial in trials:
        if problem := trial.problem:
            return QuestionResult(
                question.id,
                problem.status,
                round(sum(check.score for check in checks), 4),
                question.points,
                problem.message[:_LONGEST_MESSAGE],
                evidence=_evidence(question, trial, problem, key, understood),
                checks=checks,
            )
    return QuestionResult(
        question.id,
        "passed",
        question.points,
        question.points,
        note=_FORM_ONLY if any(trial.form_only for trial in trials) else "",
        evidence=Evidence(understood=understood) if understood else None,
        checks=checks,
    )


def shortened(place: Location) -> Location:
    return Location(place.file[:300], place.line, place.cell, place.code[:300])


def _trace(problem: Problem) -> tuple[Location, ...]:
    return tuple(map(shortened, problem.trace[-10:]))


def _evidence(
    question: Question, trial: Trial, problem: Problem, key: Key, understood: str
) -> Evidence:
    actual, expected = trial.mismatch.shown() if trial.mismatch else ("", "")
    inputs = trial.mismatch.inputs if trial.mismatch else None
    case_is_known = problem.status == "wrong" or problem.trace  # after a crash it is not
    if inputs is None and question.kind == "function" and trial.calls and case_is_known:
        inputs = _inputs(question, trial, key)
    elif question.kind == "formula" and trial.last.problem and problem.status == "wrong":
        (inputs,) = wire.decode(trial.calls[-1][1])  # the point at which shapes did not fit
    return Evidence(
        setup=" ".join((trial.check.probe.__doc__ or "").split()) if trial.check.probe else "",
        inputs={name: show(value) for name, value in (inputs or {}).items()},
        expected=expected,
        actual=actual,
        understood=understood,
        trace=_trace(problem),
        printed=trial.last.printed[:_LONGEST_PRINTED],
    )


def _inputs(question: Question, trial: Trial, key: Key) -> dict[str, object]:
    probe, (_, case) = trial.check.probe, trial.calls[-1]
    arguments = wire.decode(case)
    names = list(key.parameters(question))
    if probe:
        own = list(inspect.signature(probe).parameters.values())[1:]
        named = [each.name for each in own if each.kind is each.POSITIONAL_OR_KEYWORD]
        names = named + [name for name in names if name not in named]  # those behind `*arguments`
    names += [f"argument {number + 1}" for number in range(len(names), len(arguments))]
    return dict(zip(names, arguments, strict=False))
