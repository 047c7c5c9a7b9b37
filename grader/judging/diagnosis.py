"""Names the mistake behind a wrong answer, from its behaviour alone."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.judging import patterns
from grader.judging.answers import Answer, Call
from grader.judging.checks import Check
from grader.judging.comparison import numbers_in, show
from grader.judging.key import Mistake
from grader.judging.trial import Trial, attempt
from grader.sandbox import wire
from grader.sandbox.calls import Outcome

_ROUGHLY = 0.02


@dataclass(frozen=True)
class WrongAnswer:
    answer: Answer
    trials: Sequence[Trial]  # its own, against the solution
    rehearsal: Sequence[Trial]  # the solution's, which reach every case
    solution: Answer
    seed: int
    trial_of: Callable[[Check, Answer], Trial | None]  # of a known answer, against the solution

    @property
    def calls(self) -> list[Call]:
        return [call for trial in self.rehearsal for call in trial.calls]

    @property
    def _returning(self) -> list[Call]:
        return [call for call in self.calls if not self.answer.outcome(*call).problem]

    def diagnose(self, known: Mapping[Mistake, Answer]) -> Mistake | None:
        agreeing = [mistake for mistake in known if self.agrees_with(known[mistake])]
        if len(agreeing) > 1:  # all within the checks' tolerance; the outputs may still tell
            agreeing = [each for each in agreeing if self._same_outputs(known[each], self.calls)]
            return agreeing[0] if len(agreeing) == 1 else None
        if agreeing:
            return agreeing[0]
        if self._returning != self.calls:
            return None
        with np.errstate(all="ignore"):
            return patterns.recognise(
                [(self._value(self.answer, c), self._value(self.solution, c)) for c in self.calls]
            )

    def false_options(self, known: Mapping[Mistake, Answer]) -> Mistake | None:
        """For a choice: the hints of all the false options ticked, under the first one's name."""
        (call,) = self.calls
        chosen = set(self._value(self.answer, call) or ())
        ticked = {
            mistake: "".join(letters)
            for mistake in known
            if (letters := self._value(known[mistake], call)) and chosen >= set(letters)
        }
        hints = " ".join(f"({letters}) {mistake.hint}" for mistake, letters in ticked.items())
        return Mistake(next(iter(ticked)).name, hints) if ticked else None

    def agrees_with(self, other: Answer) -> bool:
        """Whether `other` behaves as this answer does, on every case of every check."""
        failed_first = sorted(
            zip(self.trials, self.rehearsal, strict=True), key=lambda pair: not pair[0].problem
        )
        return all(
            self._could_agree(trial, other)
            and (self._same_outputs(other, rehearsed.calls) or self._equivalent(trial, other))
            for trial, rehearsed in failed_first
        )

    def returns_often_enough(self, known: Collection[Answer]) -> bool:
        """Whether the cases on which it returns would still expose each of the `known` mistakes."""
        if (returning := self._returning) == self.calls:
            return True
        with np.errstate(all="ignore"):
            return bool(known) and not any(
                all(_same(mistake.outcome(*c), self.solution.outcome(*c)) for c in returning)
                for mistake in known
            )

    def behaviour(self) -> str:
        """Equal for answers whose outputs are equal to four significant figures."""
        digest = hashlib.blake2b(digest_size=8)
        for call in self.calls:
            outcome = self.answer.outcome(*call)
            digest.update(outcome.problem.message.encode() if outcome.problem else b"")
            digest.update(_rounded(_decoded(outcome)))
        return digest.hexdigest()

    def _same_outputs(self, other: Answer, calls: Sequence[Call]) -> bool:
        with np.errstate(all="ignore"):
            return all(_same(self.answer.outcome(*call), other.outcome(*call)) for call in calls)

    def _could_agree(self, trial: Trial, other: Answer) -> bool:
        """A quick test: `other` must fail where this answer does, with much the same value."""
        theirs = self.trial_of(trial.check, other)
        if theirs is None or bool(theirs.problem) != bool(trial.problem):
            return False
        if not (trial.mismatch and trial.mismatch.compares_values):
            return True
        with np.errstate(all="ignore"):
            return theirs.mismatch is not None and patterns.alike(
                trial.mismatch.actual, theirs.mismatch.actual, _ROUGHLY, _ROUGHLY
            )

    def _equivalent(self, trial: Trial, other: Answer) -> bool:
        """By the check's own standard, which is how random outputs and properties are compared."""
        rerun = None if trial.last.problem else attempt(trial.check, self.answer, other, self.seed)
        return rerun is not None and not rerun.problem

    @staticmethod
    def _value(answer: Answer, call: Call) -> Any:
        return _decoded(answer.outcome(*call))


def _decoded(outcome: Outcome) -> Any:
    try:
        return wire.decode(outcome.value)
    except wire.NotPlainError:
        return None


def _same(actual: Outcome, expected: Outcome) -> bool:
    if actual.problem and expected.problem:
        # `a * b` and `b * a` fail with the same words in another order.
        return sorted(actual.problem.message.split()) == sorted(expected.problem.message.split())
    if actual.problem or expected.problem:
        return False
    return actual.value == expected.value or patterns.alike(_decoded(actual), _decoded(expected))


def _rounded(value: Any, depth: int = 0) -> bytes:
    if (array := numbers_in(value)) is not None:
        with np.errstate(all="ignore"):
            mantissa, exponent = np.frexp(np.where(np.abs(array) < 1e-9, 0.0, array))
            rounded = np.ldexp(np.round(mantissa * 2**12), exponent)
        return str(array.shape).encode() + bytes(rounded.tobytes())
    if isinstance(value, list | dict) and depth < 3:
        parts = list(value.values()) if isinstance(value, dict) else value
        return b"".join(_rounded(part, depth + 1) for part in parts[:100])
    return show(value).encode()
