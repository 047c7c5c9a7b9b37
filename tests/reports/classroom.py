"""Results made by hand, for the tests of the reports and of the desk."""

from msgspec.structs import replace

from grader.assignment import Question, RubricItem
from grader.desk.entries import find_target
from grader.reports.student import render_report
from grader.results.marks_db import open_ledger
from grader.results.marks_model import Mark
from grader.results.model import QuestionResult, Result, Run
from grader.results.store import Store

CODE, WHY = "sums.add", "sums.why_written"
CLAIM, PROOF = RubricItem("States the claim", 1), RubricItem("Proves it", 3)
RUN = Run(
    assignment="sums",
    assignment_folder="sums",
    title="Sums",
    seed="987654321987654321",
    exercises={"sums": "Adding up"},
    questions=(
        Question("sums", "add", 6),
        Question("sums", "why_written", 4, "1b", (CLAIM, PROOF)),
    ),
    model_answers={WHY: "Addition commutes: $a+b=b+a$."},
)


def code(status="passed", **fields):
    return QuestionResult(CODE, status, 6 if status == "passed" else 0, 6, **fields)


def result(student, verdict=None, answer="Because.", **fields):
    verdict = verdict or code()
    status = "needs_marking" if answer or fields.get("documents") else "missing"
    questions = (verdict, QuestionResult(WHY, status, 0, 4, answer=answer))
    return Result(
        assignment="sums",
        student=student,
        score=verdict.score,
        max_score=10,
        questions=questions,
        **fields,
    )


def with_rubric(*items):
    return replace(RUN, questions=(RUN.questions[0], replace(RUN.questions[1], rubric=items)))


def make_store(folder, *results, run=RUN):
    store = Store.claim(folder / "results")
    store.save_run(run)
    for each in results:
        store.save_result(each, render_report(each, run))
    return store


def stored_mark(store, student, target=WHY):
    with open_ledger(store) as ledger:
        return ledger.mark(student, target)


def give(store, student, target, **fields):
    with open_ledger(store, write=True) as ledger:
        basis = find_target(store.result(student), target, ledger.questions(store.run())).basis
        ledger.save([student], target, Mark(basis=basis, by="TA 1", **fields))
