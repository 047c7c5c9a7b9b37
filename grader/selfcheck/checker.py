"""The public checks of a handout, with workers kept warm between one run and the next."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from grader.assignment import Question
from grader.handout.folder import Handout
from grader.handout.recording import PUBLIC_SEED, RecordedKey
from grader.judging.judge import Judge, Sitting
from grader.judging.plugin import collect
from grader.results.model import QuestionResult
from grader.sandbox.confinement import Plan, best_plan
from grader.sandbox.launchers import Launcher, Process, SpawnLauncher, can_fork, launchers
from grader.sandbox.probes import setup_for
from grader.sandbox.session import Session
from grader.selfcheck.refusals import notes
from grader.selfcheck.view import Report, Row
from grader.submission import Submission

_MORE_TO_COME = "Final grading has a further check of this question, which the handout lacks."


class Checker:
    def __init__(self, handout: Handout, questions: Sequence[Question], launcher: Launcher) -> None:
        self._assignment, self._questions = handout.assignment, questions
        self._launcher = _Spare(launcher)
        self._key = RecordedKey(handout.recording)
        for question in questions:
            if question.kind != "written":
                self._key.recorded(question)  # a damaged handout is refused before any verdict
        self._judge = Judge(collect(handout.assignment, questions), self._key, PUBLIC_SEED)

    def check(self, submission: Submission, questions: Sequence[Question]) -> Report:
        with self.sitting(submission) as row_of:
            rows = [row_of(question) for question in questions]
        return Report(rows, notes(submission, self._assignment))

    @contextlib.contextmanager
    def sitting(self, submission: Submission) -> Iterator[Callable[[Question], Row]]:
        """Judges questions in any order, each after the earlier ones that it calls."""
        names = {question.name for question in self._questions}
        with Session(self._launcher, submission, names) as session:
            sitting = Sitting(submission, session)

            @functools.cache
            def row_of(question: Question) -> Row:
                if question.kind == "function" and not submission.refusal:
                    uses = session.definition(question.name).uses
                    for earlier in self._questions[: self._questions.index(question)]:
                        if earlier.name in uses:
                            row_of(earlier)
                return self._row(question, self._judge.judge(question, sitting))

            yield row_of

    def get_ready(self) -> None:
        """Do, while the student types, what the next run would have to wait for."""
        self._launcher.start_spare()

    def close(self) -> None:
        self._launcher.end_spare()

    def _row(self, question: Question, result: QuestionResult) -> Row:
        if question.kind == "written":
            return Row(question, result, partly_checked=False)
        recorded = self._key.recorded(question)
        if recorded.has_hidden_checks and result.status == "passed" and not result.note:
            result = replace(result, note=_MORE_TO_COME)
        return Row(question, result, recorded.has_hidden_checks or None in recorded.tape.values())


@contextlib.contextmanager
def open_checker(
    handout: Handout, asked: Sequence[Question], debug: bool = False
) -> Iterator[Checker]:
    """For the whole exercises of `asked`, since a mistake can be carried within one."""
    questions = handout.assignment.select(*{question.exercise for question in asked})
    setup = setup_for(handout.assignment, questions, debug)
    with (
        launchers(setup, _plan(debug)) as (launcher,),
        contextlib.closing(Checker(handout, questions, launcher)) as checker,
    ):
        yield checker


def _plan(debug: bool) -> Plan:
    """Confined where that is free, to meet final grading's refusals early. A jail is not free."""
    plan = best_plan([]) if can_fork() and not debug else Plan()
    return plan if plan.files == "landlock" else Plan()


class _Spare:
    """Where workers are spawned, each imports the libraries anew; a spare has done so already."""

    def __init__(self, launcher: Launcher) -> None:
        self._launcher, self.setup = launcher, launcher.setup
        self._spare: Process | None = None

    def launch(self, slow_modules: Sequence[str]) -> Process:
        spare, self._spare = self._spare, None
        return spare or self._launcher.launch(slow_modules)

    def start_spare(self) -> None:
        if isinstance(self._launcher, SpawnLauncher):
            self._spare = self.launch([])

    def end_spare(self) -> None:
        if self._spare:
            with (spare := self.launch([])).connection:
                spare.end()
