"""Whatever can stand behind `student` or `reference` in a check."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from grader.judging.checks import Check
from grader.judging.comparison import Mismatch
from grader.judging.typed import UnreadableAnswer
from grader.loading.problems import Problem
from grader.sandbox import probes, wire
from grader.sandbox.calls import Outcome, Probe, call
from grader.sandbox.protocol import Ask, Batch, frame
from grader.sandbox.session import JUNK, Session, read_outcomes

Call = tuple[Check, bytes]  # a check, and its arguments in wire format


class Answer(Protocol):
    def outcome(self, check: Check, case: bytes) -> Outcome: ...


class Withheld(Exception):
    """Raised by an answer that a handout does not hold, which leaves only the form to check."""


class NotRecorded(Exception):
    """A handout lacks an outcome that it should hold. The message is for the student."""


class LocalFunction:
    """Trusted code, run in the judge at most once per case."""

    def __init__(self, function: Any) -> None:
        self.function = function
        self._outcomes: dict[tuple[Probe | None, bytes], Outcome] = {}

    def outcome(self, check: Check, case: bytes) -> Outcome:
        if (check.probe, case) not in self._outcomes:
            self._outcomes[check.probe, case] = call(self.function, check.probe, case)
        return self._outcomes[check.probe, case]


class Value:
    """A formula, number or choice. It is plain data, whoever gave it, and is read in the judge."""

    def __init__(self, value: object) -> None:
        self.value = value
        self._outcomes: dict[Call, Outcome] = {}

    def outcome(self, check: Check, case: bytes) -> Outcome:
        if (check, case) not in self._outcomes:
            self._outcomes[check, case] = self._read(check, wire.decode(case))
        return self._outcomes[check, case]

    def _read(self, check: Check, arguments: list[Any]) -> Outcome:
        try:
            read = check.reader.read(self.value, *arguments) if check.reader else self.value
            return Outcome(wire.encode(read))
        except UnreadableAnswer as error:
            return Outcome(problem=Problem("unreadable", str(error)))
        except (Mismatch, wire.NotPlainError) as error:
            return Outcome(problem=Problem("wrong", str(error)))


@dataclass(frozen=True)
class Errand:
    """Calls of one function, ready to send to any student's worker in a single message."""

    name: str
    order: list[tuple[Probe | None, bytes]]
    framed: bytes

    @classmethod
    def of(cls, name: str, calls: Iterable[Call]) -> "Errand":
        cases: dict[Probe | None, dict[bytes, None]] = {}
        for check, case in calls:
            cases.setdefault(check.probe, {})[case] = None
        batches = [Batch(probe and probes.address(probe), [*cases[probe]]) for probe in cases]
        order = [(probe, case) for probe in cases for case in cases[probe]]
        return cls(name, order, frame(Ask(name, batches)))


class RemoteFunction:
    """A student's function: the outcomes of an errand, and the worker for any other call."""

    def __init__(self, session: Session, errand: Errand, encoded_outcomes: bytes) -> None:
        self._session, self._name = session, errand.name
        self._outcomes: dict[tuple[Probe | None, bytes], Outcome] = {}
        self._keep(errand, encoded_outcomes)
        self.was_asked_more = False

    def outcome(self, check: Check, case: bytes) -> Outcome:
        if (check.probe, case) not in self._outcomes:
            self.was_asked_more = True
            errand = Errand.of(self._name, [(check, case)])
            self._keep(errand, self._session.ask([self._name], errand.framed))
        return self._outcomes[check.probe, case]

    def _keep(self, errand: Errand, encoded_outcomes: bytes) -> None:
        outcomes = read_outcomes(encoded_outcomes)
        # A worker stops at a mishap, which then stands for the calls that it did not make.
        ending = outcomes[-1].problem or Problem("error", "It did not finish its calls.")
        outcomes += [Outcome(problem=ending)] * (len(errand.order) - len(outcomes))
        self._outcomes |= zip(errand.order, outcomes, strict=False)


def value_in(returned: bytes) -> object:
    """The value of a variable, or the `Problem` in its place."""
    outcome = read_outcomes(returned)[0]
    try:
        value = outcome.problem or wire.decode(outcome.value)
    except wire.NotPlainError:
        return JUNK
    if isinstance(value, Problem) and value.status == "wrong":
        return Problem("unreadable", value.message)
    return Problem("missing", "Not answered yet.") if value is None else value
