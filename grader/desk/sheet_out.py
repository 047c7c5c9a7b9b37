"""Send marks out to spreadsheets, one for each marker."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from grader.assignment import Question
from grader.desk.entries import exact, find_target, handle
from grader.desk.sheet_format import COLUMNS, Key, target_code
from grader.errors import InputError
from grader.reports.lms.spreadsheets import csv_file, xlsx_file
from grader.results.marks import apply_marks, load_marks, score_of
from grader.results.marks_db import open_ledger
from grader.results.marks_model import PENALTIES, TOTAL, Mark
from grader.results.model import Result, Run
from grader.results.store import Store, write_atomically

_Row = list[str | float]
_MAX_ANSWER = 30_000  # a spreadsheet's cell holds 32,767 characters


def send_out(store: Store, path: Path, only: Sequence[str] = (), split: int = 1) -> list[Path]:
    """Rows for the written questions, or for the targets in `only`, dealt into `split` files."""
    kind = path.suffix.lower()
    if kind not in (".csv", ".xlsx"):
        raise InputError(f"{path.name} should end in .xlsx or .csv.")
    paths = [path.with_stem(f"{path.stem}-{n + 1}") for n in range(split)] if split > 1 else [path]
    for each in paths:
        if each.exists():
            raise InputError(f"{each} exists and may hold someone's marks. Choose another name.")
    run, marks = store.run(), load_marks(store)
    names = _targets(run, only)
    with open_ledger(store) as ledger:
        questions = ledger.questions(run)
        current = {name: ledger.marks(name) for name in names}
    students = [
        [
            _row(store, result, name, current[name].get(result.student, Mark()), questions)
            for name in names
        ]
        for result in (apply_marks(result, marks) for result in store.results())
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    for n, each in enumerate(paths):
        share = students[len(students) * n // split : len(students) * (n + 1) // split]
        rows: list[_Row] = [[*COLUMNS], *chain(*zip(*share, strict=True))]  # question by question
        write_atomically(each, xlsx_file(rows) if kind == ".xlsx" else csv_file(rows))
    return paths


def _targets(run: Run, only: Sequence[str]) -> list[str]:
    names = [] if only else [q.id for q in run.questions if q.kind == "written"]
    for name in only:
        found = [q.id for q in run.questions if name in (q.id, q.name)]
        if not found and name not in (TOTAL, *PENALTIES):
            raise InputError(f"--only takes a question, neatness, lateness or total, not {name!r}.")
        names += found or [name]
    if not names:
        raise InputError("there are no written questions. Say what to mark with --only.")
    return list(dict.fromkeys(names))


def _row(
    store: Store, result: Result, name: str, mark: Mark, questions: dict[str, Question]
) -> _Row:
    target = find_target(result, name, questions)
    score = mark.score
    if mark.ticked and score is None:
        score = score_of(replace(mark, deduction=0), questions[name])
    if target.verdict is None:
        about = f"Deduct up to {target.maximum:g} percent." if name in PENALTIES else ""
        about += f" The total is now {result.score:g}." + " Handed in late." * result.late
    elif target.written:
        files = [store.document(result.student, file) for file in result.documents]
        places = [f"See {file.relative_to(store.folder)}" for file in files]
        about = "\n".join([target.verdict.answer, *places])
    else:
        about = f"Now {target.verdict.score:g}. {target.verdict.message}"
    if len(about) > _MAX_ANSWER:
        about = f"{about[:_MAX_ANSWER]}\n[Cut short: read the rest in `grader mark`.]"
    rubric = questions[name].rubric if name in questions else ()
    who = handle(result.assignment, result.student)
    return [
        result.student,
        name,
        about.strip(),
        "\n".join(f"({item.points:g}) {item.text}" for item in rubric),
        target.maximum,
        "" if score is None else score,
        mark.deduction or "",
        mark.comment,
        str(Key(who, target_code(name), mark.version, target.basis, exact(score))),
    ]
