"""Records the key for a handout, and withholds each outcome that would itself be the answer."""

import contextlib
import functools
import signal
import sys
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NoReturn

import msgspec
import numpy as np

from grader.assignment import Assignment, Question
from grader.errors import InputError
from grader.handout.recording import (
    PUBLIC_SEED,
    Diagnoses,
    Hint,
    Recording,
    Solution,
    Tape,
    call_digest,
    carried_label,
    in_float32,
)
from grader.judging.answers import Answer, Call
from grader.judging.checks import Check
from grader.judging.key import LiveKey, Mistake
from grader.judging.patterns import alike
from grader.judging.plugin import collect
from grader.judging.trial import attempt, run_trial
from grader.sandbox import wire
from grader.sandbox.calls import Outcome

_NO_INPUTS = wire.encode([]), wire.encode([{}])  # the second: a formula without symbols
_MOST_BYTES = 8_000_000  # for the hints of one question, and again for its carried mistakes
_LARGE_BYTES = 10_000
_PATIENCE = 2  # times a student's limit
_SEEDS_TRIED = 5
_NEGATED = Mistake("negated", "", factor=-1)


def record(assignment: Assignment) -> Recording:
    checks = collect(assignment, assignment.questions).checks
    recorder = _Recorder(assignment, checks)
    with np.errstate(all="ignore"):  # mistakes divide by zero
        return {q.name: recorder.record(q) for q in assignment.questions if q.kind != "written"}


@dataclass
class _Listener:
    answer: Answer
    calls: list[Call] = field(default_factory=list)

    def outcome(self, check: Check, case: bytes) -> Outcome:
        self.calls.append((check, case))
        return self.answer.outcome(check, case)


class _Recorder:
    def __init__(self, assignment: Assignment, checks: Mapping[str, Sequence[Check]]) -> None:
        self._assignment, self._checks = assignment, checks
        self._key = LiveKey(assignment)
        self._digest = functools.cache(call_digest)

    def record(self, question: Question) -> tuple[Solution, Diagnoses]:
        solution = self._key.solution(question)
        if not self._public(question):
            raise InputError(f"{question.id} has only hidden checks. Add one of its form.")
        tape: Tape = {}
        calls: list[Call] = []
        for check in self._public(question):
            made, compares = self._rehearse(question, check)
            calls += made
            # A check of a property never shows an answer, so its recording must not either.
            shown = [call for call in made if compares and call[1] not in _NO_INPUTS]
            tape |= dict.fromkeys(self._digest(*call) for call in made)
            tape |= {self._digest(*call): solution.outcome(*call) for call in shown}
            self._require_distinct(solution, shown, tape)
            if shown and check.weight and question.points:
                _require_fresh_cases(check, solution, shown)
        parameters = self._key.parameters(question) if question.kind == "function" else []
        has_hidden = any(check.hidden for check in self._checks[question.name])
        recorded = Solution(tape, list(parameters), has_hidden)
        if None in tape.values():
            return recorded, Diagnoses()
        return recorded, self._diagnoses(question, calls)

    def _public(self, question: Question) -> list[Check]:
        return [check for check in self._checks[question.name] if not check.hidden]

    def _rehearse(self, question: Question, check: Check) -> tuple[list[Call], bool]:
        """The calls that `check` makes, and whether any of them is of `reference`."""
        solution = self._key.solution(question)
        reference = _Listener(solution)
        try:
            trial = run_trial(check, solution, reference, PUBLIC_SEED)
        except Exception as error:
            raise InputError(f"{check.id} raised {error!r}. Run `grader audit`.") from error
        if trial.problem:
            raise InputError(f"the solution fails {check.id}: {trial.problem.message}")
        return trial.calls + reference.calls, bool(reference.calls)

    def _require_distinct(self, solution: Answer, calls: list[Call], tape: Tape) -> None:
        for check, case in calls:
            kept, real = tape[self._digest(check, case)], solution.outcome(check, case)
            if kept and kept != real and not alike(*map(wire.decode, (kept.value, real.value))):
                raise InputError(
                    f"{check.id} has cases that are equal in float32 but differ in their results, "
                    "which a handout cannot record. Move it to checks/hidden."
                )

    def _diagnoses(self, question: Question, calls: list[Call]) -> Diagnoses:
        known = self._key.mistakes(question)
        labels = self._labels(question)
        hints = self._wrong_tapes(question, {labels[m]: known[m] for m in known}, calls)
        return Diagnoses(
            [Hint(labels[m], m.hint, hints[labels[m]]) for m in known if labels[m] in hints],
            self._wrong_tapes(question, dict(self._carried(question)), calls),
        )

    def _labels(self, question: Question) -> dict[Mistake, str]:
        """Numbers stand in for the mistakes' names, which tend to say what the right way is."""
        known = self._key.mistakes(question)
        return {mistake: f"known_{number}" for number, mistake in enumerate(known, start=1)}

    def _carried(self, question: Question) -> Iterator[tuple[str, Answer]]:
        for earlier in self._assignment.select(question.exercise):
            if earlier != question and earlier.kind == question.kind == "function":
                for mistake, label in (self._labels(earlier) | {_NEGATED: _NEGATED.name}).items():
                    if answer := self._key.carrying(question, {earlier.name: mistake}):
                        yield carried_label(earlier.name, label), answer

    def _wrong_tapes(
        self, question: Question, answers: Mapping[str, Answer], calls: list[Call]
    ) -> dict[str, Tape]:
        """Of those that fail a public check, as many as there is room for, the smallest first."""
        solution, checks = self._key.solution(question), self._public(question)
        tapes: dict[str, Tape] = {}
        for label, answer in answers.items():
            with _given_up_after(_PATIENCE * self._assignment.limits.cpu_seconds):
                trials = (attempt(check, answer, solution, PUBLIC_SEED) for check in checks)
                if any(trial and trial.problem for trial in trials):
                    tapes[label] = {self._digest(*c): _compact(answer.outcome(*c)) for c in calls}
        sizes = {key: len(zlib.compress(msgspec.msgpack.encode(tapes[key]), 1)) for key in tapes}
        room = _MOST_BYTES
        for label in sorted(sizes, key=sizes.__getitem__):
            if (room := room - sizes[label]) < 0:
                del tapes[label]
        return tapes


def _require_fresh_cases(check: Check, solution: Answer, public: list[Call]) -> None:
    for seed in range(_SEEDS_TRIED):
        if not set(run_trial(check, solution, solution, seed).calls) <= set(public):
            return
    raise InputError(
        f"{check.id} has the same cases for every seed, so copying the handout's results would "
        "earn its points. Draw some cases from `rng`."
    )


class _GaveUp(KeyboardInterrupt):  # the one kind that `call` does not turn into an outcome
    pass


@contextlib.contextmanager
def _given_up_after(seconds: float) -> Iterator[None]:
    """A known mistake may never end."""
    if sys.platform == "win32":
        yield
        return

    def give_up(*_: object) -> NoReturn:
        raise _GaveUp

    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        with contextlib.suppress(_GaveUp):
            yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def _compact(outcome: Outcome) -> Outcome:
    """Large results are random samples, which do not compress; float32 halves them."""
    if len(outcome.value) < _LARGE_BYTES:
        return outcome
    return Outcome(wire.encode(in_float32(wire.decode(outcome.value))))
