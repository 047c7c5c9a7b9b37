"""The one judging path: from a submission in a worker to a result for each question."""

import contextlib
import functools
import hashlib
import logging
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

import pytest
from msgspec.structs import replace

from grader.assignment import Question
from grader.judging import feedback
from grader.judging.answers import Answer, Errand, NotRecorded, RemoteFunction, Value, value_in
from grader.judging.checks import Check
from grader.judging.diagnosis import WrongAnswer
from grader.judging.key import Key, Mistake
from grader.judging.trial import CheckError, Trial, attempt, repeats, run_trial
from grader.judging.written import collect_written
from grader.loading.problems import Problem
from grader.results.model import QuestionResult
from grader.sandbox.launchers import Launcher, SandboxError
from grader.sandbox.session import Session
from grader.submission import Submission

_log = logging.getLogger("grader")
_FAULTS = (Exception, pytest.fail.Exception, pytest.skip.Exception)
_VERDICTS_KEPT = 4096
_OUR_FAULT = "The grader failed on this question. That is not your fault, and it is not a zero."


@dataclass(frozen=True)
class Suite:
    checks: Mapping[str, Sequence[Check]]  # by question name
    backstop: Callable[[], AbstractContextManager[object]] = contextlib.nullcontext


@dataclass(frozen=True)
class Verdict:
    result: QuestionResult
    mistake: Mistake | None = None


@dataclass
class Sitting:
    """One submission being judged, and what has been found in it so far."""

    submission: Submission
    session: Session
    mistakes: dict[str, Mistake] = field(default_factory=dict)
    failed: set[str] = field(default_factory=set)


class Judge:
    def __init__(self, suite: Suite, key: Key, seed: int, diagnoses: bool = True) -> None:
        self._suite, self._key, self._seed, self._diagnoses = suite, key, seed, diagnoses
        self.rehearse = functools.cache(self._rehearse)
        self._trial_of = functools.lru_cache(maxsize=_VERDICTS_KEPT)(self._try_known)
        # A verdict depends only on what came back, and many answers return the same bytes.
        self._verdicts: OrderedDict[tuple[object, ...], Verdict] = OrderedDict()

    def prepare(self, questions: Sequence[Question]) -> None:
        """Rehearse now what would be rehearsed on first use, for forked judges to inherit."""
        for question in questions:
            with contextlib.suppress(*_FAULTS):  # reported with each result instead
                if question.kind != "written":
                    self.rehearse(question)

    def grade(
        self, submission: Submission, questions: Sequence[Question], launcher: Launcher
    ) -> tuple[list[QuestionResult], tuple[str, ...]]:
        """A result for each of `questions`, and the protections that the worker ran under."""
        with Session(launcher, submission, {question.name for question in questions}) as session:
            sitting = Sitting(submission, session)
            return [self.judge(question, sitting) for question in questions], session.protections

    def judge(self, question: Question, sitting: Sitting) -> QuestionResult:
        """Judge a question's dependencies before it, so that no mistake is charged twice."""
        try:
            return self._judge(question, sitting)
        except SandboxError:  # nothing further could be graded either
            raise
        except NotRecorded as error:
            return QuestionResult(question.id, "grader_error", 0, question.points, str(error))
        except _FAULTS:
            _log.exception("%s, %s", sitting.submission.student.id, question.id)
            return QuestionResult(question.id, "grader_error", 0, question.points, _OUR_FAULT)

    def _judge(self, question: Question, sitting: Sitting) -> QuestionResult:
        if question.kind == "written":
            return collect_written(question, sitting.submission, sitting.session)
        if refusal := sitting.submission.refusal:
            return feedback.unanswered(question, Problem("unreadable", refusal))
        definition = sitting.session.definition(question.name)
        if definition.problem:
            verdict = Verdict(feedback.unanswered(question, definition.problem))
        else:
            earlier = {n: sitting.mistakes[n] for n in definition.uses if n in sitting.mistakes}
            verdict = self._verdict(question, sitting.session, earlier)
        if verdict.mistake and question.kind == "function":
            sitting.mistakes[question.name] = verdict.mistake
        result = verdict.result
        if result.status != "passed":
            sitting.failed.add(question.name)
            if suspects := [name for name in definition.uses if name in sitting.failed]:
                note = f"It uses your `{suspects[0]}`, which fails too. Mend that one first."
                result = replace(result, note=note)
        place = definition.location and feedback.shortened(definition.location)
        return replace(result, defined_at=place)

    def _rehearse(self, question: Question) -> tuple[list[Trial], Errand]:
        """Put the solution through the checks: that proves them, and lists the calls to make."""
        solution = self._key.solution(question)
        with self._suite.backstop():
            trials = self._try(question, solution)
        for trial in trials:
            if trial.problem:
                raise CheckError(f"the solution fails {trial.check.id}: {trial.problem.message}")
        calls = [call for trial in trials for call in trial.calls]
        return trials, Errand.of(question.name, calls)

    def _try(self, question: Question, answer: Answer) -> list[Trial]:
        solution, checks = self._key.solution(question), self._suite.checks[question.name]
        return [run_trial(check, answer, solution, self._seed) for check in checks]

    def _try_known(self, question: Question, check: Check, known: Answer) -> Trial | None:
        return attempt(check, known, self._key.solution(question), self._seed)

    def _verdict(
        self, question: Question, session: Session, earlier: dict[str, Mistake]
    ) -> Verdict:
        _, errand = self.rehearse(question)
        is_function = question.kind == "function"
        name = question.name
        returned = session.ask([name], errand.framed) if is_function else session.value(name)
        seen = name, hashlib.sha256(returned).digest(), *earlier.items()
        if seen in self._verdicts:
            self._verdicts.move_to_end(seen)
            return self._verdicts[seen]
        answer: Answer
        if is_function:
            answer = RemoteFunction(session, errand, returned)
        elif isinstance(value := value_in(returned), Problem):
            return Verdict(feedback.unanswered(question, value))
        else:
            answer = Value(value)
        with self._suite.backstop():
            verdict = self._decide(question, answer, earlier)
        if not (isinstance(answer, RemoteFunction) and answer.was_asked_more):
            self._verdicts[seen] = verdict
            if len(self._verdicts) > _VERDICTS_KEPT:
                self._verdicts.popitem(last=False)
        return verdict

    def _decide(self, question: Question, answer: Answer, earlier: dict[str, Mistake]) -> Verdict:
        rehearsal, _ = self.rehearse(question)
        solution = self._key.solution(question)
        is_remote = isinstance(answer, RemoteFunction)
        # Returning what the solution does passes as the solution did, at a tenth of the cost.
        same = is_remote and all(repeats(answer, solution, trial) for trial in rehearsal)
        trials = rehearsal if same else self._try(question, answer)
        result = feedback.summarise(question, trials, answer, self._key)
        if result.status not in ("wrong", "error") or not self._diagnoses:
            return Verdict(result)
        if any(trial.form_only for trial in rehearsal):  # no solution to compare it with
            return Verdict(result)
        trial_of = functools.partial(self._trial_of, question)
        wrong = WrongAnswer(answer, trials, rehearsal, solution, self._seed, trial_of)
        known = self._key.mistakes(question)
        if earlier and wrong.returns_often_enough(known.values()):
            carrying = self._key.carrying(question, earlier)
            if carrying and wrong.agrees_with(carrying):
                return Verdict(_forgiven(result, earlier))
        mistake = wrong.false_options(known) if question.kind == "choice" else wrong.diagnose(known)
        if mistake:
            return Verdict(replace(result, mistake=mistake.name, hint=mistake.hint), mistake)
        return Verdict(replace(result, behaviour=wrong.behaviour()))


def _forgiven(result: QuestionResult, earlier: Mapping[str, Mistake]) -> QuestionResult:
    names = " and ".join(f"`{name}`" for name in earlier)
    return QuestionResult(
        result.id,
        "passed",
        result.max_score,
        result.max_score,
        note=f"Right, given your {names}. The mistake there changes this result too, "
        "but costs points only once.",
        checks=tuple(replace(c, passed=True, score=c.max_score) for c in result.checks),
    )
